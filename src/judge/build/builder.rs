//! Builds one source by one recipe: the language's own, or that of `[languages]`.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::cache::BuildFolder;
use super::{Build, BuildFailure, Origin, Program, Source, StandardHeader, compiler_output, in_folder, locate};
use crate::budget::Cancel;
use crate::config::Config;
use crate::judge::JudgeError;
use crate::judge::language::{self, Language};
use crate::judge::process::{self, Allowance, Ending, Invocation, Run};

/// Far beyond what any solution needs, but an end to a compiler that never finishes.
const COMPILER_ALLOWANCE: Allowance = Allowance {
    cpu_time: Duration::from_secs(60),
    waiting_time: Duration::from_secs(120),
    output_bytes: 16 << 20,
    memory_bytes: 4 << 30,
};
/// In the build's folder, so that a cached build still has its warnings.
const LOG_FILE: &str = ".compiler-output";

pub struct Builder {
    pub source: Source,
    /// That of maze.toml. The compiler runs there.
    folder: PathBuf,
    /// Empty if there is nothing to build.
    build: Vec<String>,
    run: Vec<String>,
    /// The build only checks a Python source, and prints the interpreter to run it with.
    finds_interpreter: bool,
}

impl Builder {
    pub fn new(source: Source, folder: &Path, config: &Config) -> Result<Arc<Self>, JudgeError> {
        let language = source.language;
        let recipe = config.languages.get(language.key());
        let own_run = recipe.and_then(|recipe| recipe.run.clone());
        let build = match recipe.and_then(|recipe| recipe.build.clone()) {
            Some(build) => build,
            // Another interpreter may have another syntax.
            None if language == Language::Python && own_run.is_some() => Vec::new(),
            None => [vec![installed_compiler(language)?], language.build_arguments()].concat(),
        };
        let finds_interpreter =
            language == Language::Python && recipe.is_none_or(|it| it.build.is_none()) && own_run.is_none();
        let run = own_run.unwrap_or_else(|| language.run_command());
        Ok(Arc::new(Self { source, folder: folder.into(), build, run, finds_interpreter }))
    }

    pub fn takes_gcc_flags(&self) -> bool {
        let compiler = self.build.first().and_then(|word| Path::new(word).file_stem()?.to_str()).unwrap_or_default();
        // As in `g++-13` and `x86_64-linux-gnu-gcc`.
        let is_gcc_or_clang = compiler.split('-').any(|part| self.source.language.compilers().contains(&part));
        self.source.language.is_c_or_cpp() && is_gcc_or_clang
    }

    pub fn build(
        self: &Arc<Self>,
        more_flags: &str,
        header: StandardHeader,
        cancel: &Cancel,
    ) -> Result<Build, JudgeError> {
        let words = [self.build.clone(), language::words(more_flags), language::words(header.flags())].concat();
        let key = self.cache_key(&words);
        if let Some(cached) = key.as_deref().and_then(BuildFolder::find) {
            if self.is_complete(cached.path()) {
                tracing::debug!(source = self.source.name, "the build is cached");
                return Ok(Build::Ready(self.program(cached, None)));
            }
            cached.discard();
        }

        let mut folder = BuildFolder::new().map_err(JudgeError::BuildFolder)?;
        self.copy_source(folder.path()).map_err(JudgeError::BuildFolder)?;
        header.provide(&self.source, folder.path()).map_err(JudgeError::BuildFolder)?;
        if words.is_empty() {
            return Ok(Build::Ready(self.program(folder, None)));
        }
        let run = self.compile(&words, folder.path(), cancel)?;
        let log = format!("{}{}", run.errors, run.output);
        if let Some(failure) = self.failure(&run, &log, folder.path()) {
            return Ok(Build::Failed(failure));
        }
        fs::write(folder.path().join(LOG_FILE), log).map_err(JudgeError::BuildFolder)?;
        if let Some(key) = key {
            folder = folder.keep(&key);
        }
        let interpreter = Some(run.output).filter(|path| self.finds_interpreter && Path::new(path).is_file());
        Ok(Build::Ready(self.program(folder, interpreter)))
    }

    /// All that the result depends on, or `None` if that cannot be known.
    fn cache_key(&self, words: &[String]) -> Option<Vec<u8>> {
        if self.source.has_parts() || self.finds_interpreter || self.searches_folders() {
            return None;
        }
        let compiler = which::which(locate(words.first()?, &self.folder)).ok()?;
        let metadata = fs::metadata(&compiler).ok()?;
        let version = (metadata.len(), metadata.modified().ok()?);
        let mut key = format!("{compiler:?} {version:?} {words:?} {:?}\n", self.source.built_name).into_bytes();
        for file in words[1..].iter().map(|word| self.folder.join(word)).filter(|path| path.is_file()) {
            key.extend(fs::read(file).ok()?);
        }
        key.extend(&self.source.bytes);
        Some(key)
    }

    /// Whether the recipe finds files by itself, as `make` and `-Iinclude` do.
    fn searches_folders(&self) -> bool {
        let names_the_source = self.build.iter().any(|word| word.contains("{source}"));
        let names_a_folder = |word: &String| word.starts_with("-I") || self.folder.join(word).is_dir();
        !names_the_source || self.build.iter().any(names_a_folder)
    }

    /// A copy is built, so that saving the source meanwhile cannot put one program under another's key.
    fn copy_source(&self, folder: &Path) -> io::Result<()> {
        fs::write(folder.join(&self.source.built_name), &self.source.bytes)
    }

    fn source_path(&self, folder: &Path) -> PathBuf {
        if self.source.has_parts() { self.source.path.clone() } else { folder.join(&self.source.built_name) }
    }

    fn compile(&self, words: &[String], folder: &Path, cancel: &Cancel) -> Result<Run, JudgeError> {
        let mut invocation = self.invocation(words, folder);
        invocation.folder = Some(in_folder(".", &self.folder));
        if self.source.language.is_c_or_cpp() {
            // The messages are read by us, so they must not be translated.
            invocation.environment.push(("LC_ALL".into(), "C".into()));
        }
        tracing::debug!(program = ?invocation.program, arguments = ?invocation.arguments, "building");
        match process::run(&invocation, String::new(), COMPILER_ALLOWANCE, cancel) {
            Err(JudgeError::CannotStart { cause, .. }) if cause.kind() == io::ErrorKind::NotFound => {
                let advice = format!("install it, or correct [languages.{}] in maze.toml", self.source.language.key());
                Err(JudgeError::MissingCompiler { compiler: words[0].clone(), advice })
            }
            result => result,
        }
    }

    fn failure(&self, run: &Run, log: &str, folder: &Path) -> Option<BuildFailure> {
        let needs_class = self.run.iter().any(|word| word.contains("{class}"));
        let trouble = match &run.ending {
            Ending::Exited { code: 0 } if needs_class && self.source.main_class.is_none() => {
                "no class has a main method. Add `public static void main(String[] args)`".into()
            }
            Ending::Exited { code: 0 } if !self.is_complete(folder) => {
                "the build made no program. Its recipe in maze.toml must write to {program}".into()
            }
            Ending::Exited { code: 0 } => return None,
            Ending::Exited { code } => format!("the compiler ended with exit status {code}"),
            Ending::Crashed { how } => format!("the compiler ended with {how}"),
            _ => "the compiler needed too much time or memory, and was stopped".to_owned(),
        };
        let log = log.replace(&*self.source_path(folder).to_string_lossy(), &self.source.name);
        Some(compiler_output::failure(&self.source, &log, &trouble))
    }

    fn is_complete(&self, folder: &Path) -> bool {
        self.run[0] != "{program}" || program_path(folder).is_file()
    }

    fn program(self: &Arc<Self>, folder: BuildFolder, interpreter: Option<String>) -> Program {
        // The program runs in an empty folder, from which the files that its recipe names could not be found.
        let from_anywhere = |word: &String| {
            if self.folder.join(word).is_file() {
                in_folder(word, &self.folder).to_string_lossy().into()
            } else {
                word.clone()
            }
        };
        let mut words = vec![interpreter.unwrap_or_else(|| self.run[0].clone())];
        words.extend(self.run[1..].iter().map(from_anywhere));
        let mut invocation = self.invocation(&words, folder.path());
        if self.source.language == Language::Python {
            invocation.environment.extend([
                ("PYTHONPATH".into(), self.source.path.with_file_name("").into()),
                ("PYTHONDONTWRITEBYTECODE".into(), "1".into()),
            ]);
        }
        let log = fs::read_to_string(folder.path().join(LOG_FILE)).unwrap_or_default();
        let warnings = compiler_output::notes(&self.source, &log);
        Program { invocation, warnings, origin: Some(Origin { builder: self.clone(), _folder: folder }) }
    }

    fn invocation(&self, words: &[String], folder: &Path) -> Invocation {
        let values = [
            ("{source}", OsString::from(self.source_path(folder))),
            ("{program}", program_path(folder).into()),
            ("{folder}", folder.into()),
            ("{class}", self.source.main_class.clone().unwrap_or_default().into()),
        ];
        let program = if words[0].contains('{') { filled(&words[0], &values) } else { locate(&words[0], &self.folder) };
        Invocation {
            program,
            arguments: words[1..].iter().map(|word| filled(word, &values)).collect(),
            folder: None,
            environment: vec![("ONLINE_JUDGE".into(), "true".into())],
        }
    }
}

fn installed_compiler(language: Language) -> Result<String, JudgeError> {
    let compilers = language.compilers();
    let installed = compilers.iter().find(|compiler| which::which(compiler).is_ok());
    installed.map(ToString::to_string).ok_or_else(|| JudgeError::MissingCompiler {
        compiler: format!("{} on PATH", compilers[0]),
        advice: language.how_to_install().into(),
    })
}

fn program_path(folder: &Path) -> PathBuf {
    folder.join(format!("program{}", std::env::consts::EXE_SUFFIX))
}

/// The word with each placeholder replaced. What replaces one is not searched for more.
fn filled(word: &str, values: &[(&str, OsString)]) -> OsString {
    let found = values.iter().filter_map(|(placeholder, value)| Some((word.split_once(placeholder)?, value)));
    match found.min_by_key(|((before, _), _)| before.len()) {
        Some(((before, after), value)) => [before.into(), value.clone(), filled(after, values)].into_iter().collect(),
        None => word.into(),
    }
}
