//! From a solution to a program that can be started. A source is built as a judge would, and never beside itself.

mod builder;
mod cache;
mod compiler_output;
mod java;
mod place;
mod source;
mod standard_header;

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use builder::Builder;
use cache::BuildFolder;
pub use place::Place;
pub use source::Source;
use standard_header::StandardHeader;

use super::language;
use super::process::Invocation;
use super::solution::check_command;
use super::{JudgeError, Solution, SourceNote};
use crate::budget::Cancel;
use crate::config::Config;

pub struct Program {
    pub invocation: Invocation,
    /// What the compiler said of it.
    pub warnings: Vec<SourceNote>,
    /// `None` for a command.
    origin: Option<Origin>,
}

struct Origin {
    builder: Arc<Builder>,
    /// Held so that a temporary build lasts as long as the program.
    _folder: BuildFolder,
}

pub struct BuildFailure {
    /// One line, with the place of the first error.
    pub summary: String,
    /// The compiler's own words, cut short and safe to print.
    pub details: String,
    pub errors: Vec<SourceNote>,
}

pub enum Build {
    Ready(Program),
    Failed(BuildFailure),
}

/// The second build of a C or C++ source, with warnings.
pub struct CheckedBuild {
    pub program: Program,
    pub has_sanitizers: bool,
}

/// Relative paths in the solution and in `[languages]` start from `folder`.
pub fn build(solution: &Solution, folder: &Path, config: &Config, cancel: &Cancel) -> Result<Build, JudgeError> {
    match solution {
        Solution::Source(path) => {
            let builder = Builder::new(Source::read(path, folder)?, folder, config)?;
            builder.build("", StandardHeader::Installed, cancel)
        }
        Solution::Command(words) => {
            let invocation = command_invocation(words, folder)?;
            Ok(Build::Ready(Program { invocation, warnings: Vec::new(), origin: None }))
        }
    }
}

impl Program {
    pub fn source(&self) -> Option<&Source> {
        self.origin.as_ref().map(|origin| &origin.builder.source)
    }

    /// `None` unless it is C or C++, built by GCC or Clang.
    pub fn checked(&self, cancel: &Cancel) -> Result<Option<CheckedBuild>, JudgeError> {
        let Some(Origin { builder, .. }) = self.origin.as_ref().filter(|origin| origin.builder.takes_gcc_flags())
        else {
            return Ok(None);
        };
        let sanitizing_flags = format!("{} {}", language::WARNING_FLAGS, language::SANITIZER_FLAGS);
        for &header in StandardHeader::choices(&builder.source) {
            // Some installations, MinGW among them, have no sanitizers.
            for (flags, has_sanitizers) in [(sanitizing_flags.as_str(), true), (language::WARNING_FLAGS, false)] {
                if let Build::Ready(mut program) = builder.build(flags, header, cancel)? {
                    program.invocation.environment.extend([
                        ("ASAN_OPTIONS".into(), "detect_leaks=0:handle_abort=1:color=never".into()),
                        ("UBSAN_OPTIONS".into(), "print_stacktrace=1:color=never".into()),
                        // Under `_GLIBCXX_DEBUG`, a message would otherwise be wrapped.
                        ("GLIBCXX_DEBUG_MESSAGE_LENGTH".into(), "1000".into()),
                    ]);
                    return Ok(Some(CheckedBuild { program, has_sanitizers }));
                }
            }
        }
        Ok(None)
    }
}

fn command_invocation(words: &[String], folder: &Path) -> Result<Invocation, JudgeError> {
    check_command(words)?;
    let name = &words[0];
    if is_bare(name) && folder.join(name).is_file() && which::which(name).is_err() {
        return Err(JudgeError::NotOnPath { program: name.clone() });
    }
    Ok(Invocation {
        program: locate(name, folder),
        arguments: words[1..].iter().map(OsString::from).collect(),
        folder: Some(in_folder(".", folder)),
        environment: Vec::new(),
    })
}

fn is_bare(program: &str) -> bool {
    !program.contains(std::path::is_separator)
}

/// Platforms disagree on whether `./a.out` is found from the old folder or the new one, so say which.
fn locate(program: &str, folder: &Path) -> OsString {
    if is_bare(program) { program.into() } else { in_folder(program, folder) }
}

fn in_folder(path: &str, folder: &Path) -> OsString {
    let joined = folder.join(path);
    std::path::absolute(&joined).unwrap_or(joined).into()
}
