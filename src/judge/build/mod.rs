//! From a solution to a program that can be started. Nothing is ever written beside the user's source.

mod builder;
mod cache;
mod checked;
mod compiler_output;
mod dependencies;
mod dialect;
mod java;
mod java_helpers;
mod location;
mod loop_scope;
mod paste;
mod source;
mod tokens;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use builder::Builder;
use cache::BuildFolder;
use checked::BackgroundBuild;
pub use checked::DebugBuild;
pub use java::java_file_stem;
pub use location::Location;
pub use source::Source;

use super::explanation::Explanation;
use super::language::Language;
use super::process::Invocation;
use super::solution::check_command;
use super::{JudgeError, Solution, SourceNote};
use crate::budget::Cancel;
use crate::config::Config;

pub struct Program {
    pub(super) invocation: Invocation,
    /// For a command, this is guessed from its words.
    pub(super) language: Option<Language>,
    /// `None` for a command.
    source: Option<Arc<Source>>,
    pub(super) warnings: Vec<SourceNote>,
    /// What had to be changed or added before it would build.
    pub(super) cautions: Vec<Explanation>,
    /// The user's files that the build read.
    pub(super) depends_on: Vec<PathBuf>,
    checked: Option<BackgroundBuild>,
    /// Held so that a temporary build lasts as long as the program.
    _folder: Option<BuildFolder>,
}

#[derive(Clone)]
pub struct BuildFailure {
    /// One line, with the location of the first error.
    pub summary: String,
    /// The compiler's output, shortened and safe to print.
    pub details: String,
    pub errors: Vec<SourceNote>,
    pub(super) cause: Option<Explanation>,
    pub(super) depends_on: Vec<PathBuf>,
    /// All that the compiler printed.
    log: String,
}

pub enum Build {
    Ready(Program),
    Failed(BuildFailure),
}

/// Also builds a source that only an older compiler accepts. Relative paths in the solution start from `folder`.
pub fn build(solution: &Solution, folder: &Path, config: &Config, cancel: &Cancel) -> Result<Build, JudgeError> {
    build_and_start(solution, folder, config, cancel, |_| None)
}

/// Like [`build`]. Meanwhile another thread makes the build with sanitizers, which [`Program::checked`] waits for.
pub fn build_with_debug_build(
    solution: &Solution,
    folder: &Path,
    config: &Config,
    cancel: &Cancel,
) -> Result<Build, JudgeError> {
    build_and_start(solution, folder, config, cancel, BackgroundBuild::start)
}

/// Builds the files of one folder as the judge of a package does, with no changes. The first source is the main one.
pub fn build_submission(
    sources: &[PathBuf],
    folder: &Path,
    config: &Config,
    cancel: &Cancel,
) -> Result<Build, JudgeError> {
    Builder::for_submission(sources, folder, config)?.build(cancel)
}

fn build_and_start(
    solution: &Solution,
    folder: &Path,
    config: &Config,
    cancel: &Cancel,
    start_debug_build: fn(&Builder) -> Option<BackgroundBuild>,
) -> Result<Build, JudgeError> {
    let path = match solution {
        Solution::Source(path) => path,
        Solution::Command(words) => return command(words, folder).map(Build::Ready),
    };
    let original = Builder::new(Source::read(path, folder)?, folder, config)?;
    let mut builder = original.clone();
    let mut checked = start_debug_build(&builder);
    let mut build = builder.build(cancel)?;
    if let Build::Failed(failure) = build {
        checked = None;
        if let Some(cause) = paste::find_cause(&original, &failure, cancel)? {
            return Ok(Build::Failed(BuildFailure { cause: Some(cause), details: String::new(), ..failure }));
        }
        build = match builder.source.language {
            Language::C | Language::Cpp => dialect::retry(&mut builder, failure, cancel)?,
            Language::Java => java_helpers::retry(&mut builder, failure, cancel)?,
            Language::Python => Build::Failed(dialect::with_python_2_cause(failure, &builder.source)),
            Language::Rust => Build::Failed(failure),
        };
    }
    if let Build::Ready(program) = &mut build {
        program.checked = checked.or_else(|| start_debug_build(&builder));
        program.cautions.extend(builder.source.encoding_caution());
    }
    Ok(build)
}

impl Program {
    pub(super) fn source(&self) -> Option<&Source> {
        self.source.as_deref()
    }

    /// `None` unless it is C or C++, built by GCC or Clang.
    pub(super) fn checked(&self, cancel: &Cancel) -> Result<Option<&DebugBuild>, JudgeError> {
        self.checked.as_ref().map_or(Ok(None), |build| build.wait(cancel))
    }

    pub(super) fn is_java(&self) -> bool {
        self.language == Some(Language::Java)
    }
}

fn command(words: &[String], folder: &Path) -> Result<Program, JudgeError> {
    check_command(words)?;
    let name = &words[0];
    if is_bare_name(name) && folder.join(name).is_file() && which::which(name).is_err() {
        return Err(JudgeError::NotOnPath { program: name.clone() });
    }
    let invocation = Invocation {
        program: locate(name, folder),
        arguments: words[1..].iter().map(OsString::from).collect(),
        folder: Some(in_folder(".", folder)),
        environment: Vec::new(),
    };
    Ok(Program {
        invocation,
        language: Language::of_command(words),
        source: None,
        warnings: Vec::new(),
        cautions: Vec::new(),
        depends_on: Vec::new(),
        checked: None,
        _folder: None,
    })
}

fn is_bare_name(program: &str) -> bool {
    !program.contains(std::path::is_separator)
}

/// Makes a path absolute, because platforms differ on whether `./a.out` starts from our folder or the child's.
fn locate(program: &str, folder: &Path) -> OsString {
    if is_bare_name(program) { program.into() } else { in_folder(program, folder) }
}

fn in_folder(path: &str, folder: &Path) -> OsString {
    let joined = folder.join(path);
    std::path::absolute(&joined).unwrap_or(joined).into()
}
