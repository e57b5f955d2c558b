//! One attempt to build one source, by the language's default recipe or by that of `[languages]`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use std::{env, fs, io};

use super::cache::BuildFolder;
use super::{Build, BuildFailure, Program, Source, compiler_output, dependencies, in_folder, locate};
use crate::budget::Cancel;
use crate::config::Config;
use crate::judge::JudgeError;
use crate::judge::language::{self, Language};
use crate::judge::process::{self, Allowance, Exit, Invocation, Run};

/// Far more than any solution needs, but it stops a compiler that never finishes.
const COMPILER_ALLOWANCE: Allowance = Allowance {
    cpu_time: Duration::from_secs(60),
    waiting_time: Duration::from_secs(120),
    output_bytes: 16 << 20,
    memory_bytes: 4 << 30,
    stack_bytes: 64 << 20,
};
/// In the build's folder, so that a cached build still has its warnings.
const LOG_FILE: &str = ".compiler-output";
/// They change which files a compiler finds.
const SEARCH_PATHS: [&str; 4] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"];
/// What to ask of a compiler that does not know a standard. GCC 4.9, in Dev-C++, knows nothing newer than gnu++1y.
const PREVIOUS_STANDARDS: [(&str, &str); 4] = [
    ("-std=gnu++23", "-std=gnu++2a"),
    ("-std=gnu++2a", "-std=gnu++17"),
    ("-std=gnu++17", "-std=gnu++1y"),
    ("-std=gnu17", "-std=gnu11"),
];

/// To try something else, change a clone.
#[derive(Clone)]
pub struct Builder {
    pub source: Arc<Source>,
    /// The files that are written to the build's folder, the source first. Building a copy means that saving the
    /// source meanwhile cannot put one program in the cache as another.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// The build command. Empty if there is nothing to build.
    pub words: Vec<String>,
    pub is_default_recipe: bool,
    run: Vec<String>,
    /// Where the relative paths of the user's recipe start.
    folder: PathBuf,
    /// The other sources of a submission, among `files`. `None` if this is not a submission.
    other_sources: Option<Vec<PathBuf>>,
    /// The build only checks a Python source, and prints the interpreter to run it with.
    finds_interpreter: bool,
}

impl Builder {
    pub fn new(source: Source, folder: &Path, config: &Config) -> Result<Self, JudgeError> {
        let files = vec![(source.built_name.clone().into(), source.bytes.clone())];
        Self::with_files(source, files, None, folder, config)
    }

    pub fn for_submission(sources: &[PathBuf], folder: &Path, config: &Config) -> Result<Self, JudgeError> {
        let (main, others) = sources.split_first().ok_or(JudgeError::NoCommand)?;
        let source = Source::read_unchanged(main, folder)?;
        let home = source.folder().to_owned();
        let relative = |path: &Path| path.strip_prefix(&home).unwrap_or(path).to_owned();
        let mut files = vec![(source.built_name.clone().into(), source.bytes.clone())];
        for entry in ignore::WalkBuilder::new(&home).standard_filters(false).sort_by_file_path(Path::cmp).build() {
            let path = entry.map_err(io::Error::other).map_err(JudgeError::BuildFolder)?.into_path();
            if path.is_file() && path != source.path {
                files.push((relative(&path), fs::read(&path).map_err(JudgeError::BuildFolder)?));
            }
        }
        let is_compiled_together = !matches!(source.language, Language::Python | Language::Rust);
        let others = others.iter().filter(|_| is_compiled_together).map(|path| relative(path)).collect();
        Self::with_files(source, files, Some(others), folder, config)
    }

    fn with_files(
        source: Source,
        files: Vec<(PathBuf, Vec<u8>)>,
        other_sources: Option<Vec<PathBuf>>,
        folder: &Path,
        config: &Config,
    ) -> Result<Self, JudgeError> {
        let language = source.language;
        let is_submission = other_sources.is_some();
        let recipe = config.languages.get(language.key()).cloned().unwrap_or_default();
        // Another Python interpreter may have another syntax, so ours must not check the source.
        let own_build = recipe.build.or_else(|| (language == Language::Python && recipe.run.is_some()).then(Vec::new));
        let is_default_recipe = own_build.is_none();
        let words = match own_build {
            Some(words) => words,
            None => [vec![installed_compiler(language)?], language.build_arguments(is_submission)].concat(),
        };
        let mut builder = Self {
            source: source.into(),
            files,
            words,
            is_default_recipe,
            run: recipe.run.unwrap_or_else(|| language.run_command(is_submission, &config.limits)),
            folder: recipe.folder.unwrap_or_else(|| folder.into()),
            other_sources,
            finds_interpreter: language == Language::Python && is_default_recipe,
        };
        if builder.takes_gcc_flags() {
            // It is searched after the compiler's own folders, so a real <bits/stdc++.h> wins.
            builder.add_flags("-idirafter {folder}/.include");
            builder.add_header("bits/stdc++.h", include_str!("include/stdc++.h"));
            builder.add_flags(&format!("-MD -MF {{folder}}/{}", dependencies::LIST_FILE));
            if !is_submission {
                builder.add_flags("-iquote{source-folder}");
            }
        } else if language == Language::Rust && is_default_recipe {
            builder.add_flags(&format!("--emit=link,dep-info={{folder}}/{}", dependencies::LIST_FILE));
        }
        Ok(builder)
    }

    pub fn takes_gcc_flags(&self) -> bool {
        let compiler = self.words.first().and_then(|word| Path::new(word).file_stem()?.to_str()).unwrap_or_default();
        // As in `g++-13` and `x86_64-linux-gnu-gcc`.
        let is_gcc_or_clang = compiler.split('-').any(|part| self.source.language.compilers().contains(&part));
        self.source.language.is_c_or_cpp() && is_gcc_or_clang
    }

    pub fn add_flags(&mut self, flags: &str) {
        self.words.extend(language::words(flags));
    }

    /// The compiler finds it only if it has no header of that name.
    pub fn add_header(&mut self, name: &str, text: &str) {
        self.files.push((Path::new(".include").join(name), text.into()));
    }

    pub fn source_bytes(&mut self) -> &mut Vec<u8> {
        &mut self.files[0].1
    }

    /// If the compiler is too old for the recipe's standard, this changes to one that it knows.
    pub fn build(&mut self, cancel: &Cancel) -> Result<Build, JudgeError> {
        loop {
            let build = self.build_once(cancel)?;
            match &build {
                Build::Failed(failure) if self.is_default_recipe && self.use_known_standard(&failure.log) => {}
                _ => return Ok(build),
            }
        }
    }

    fn use_known_standard(&mut self, log: &str) -> bool {
        let Some(standard) = self.words.iter_mut().rfind(|word| word.starts_with("-std=")) else {
            // Before GCC 5, the default C has no `for (int i`.
            let needs_c99 = self.source.language == Language::C && log.contains("C99");
            self.words.extend(needs_c99.then(|| "-std=gnu11".into()));
            return needs_c99;
        };
        let is_refused = log.lines().next().is_some_and(|line| line.contains(&format!("'{standard}'")));
        let previous = PREVIOUS_STANDARDS.iter().find(|(newer, _)| is_refused && newer == standard);
        previous.map(|&(_, older)| *standard = older.into()).is_some()
    }

    fn build_once(&self, cancel: &Cancel) -> Result<Build, JudgeError> {
        let key = self.cache_key();
        if let Some(cached) = key.as_deref().and_then(BuildFolder::find) {
            if self.is_complete(cached.path()) && dependencies::are_unchanged(cached.path()) {
                tracing::debug!(source = self.source.name, "the build is cached");
                return Ok(Build::Ready(self.program(cached, None)));
            }
            cached.discard();
        }

        let mut folder = BuildFolder::new().map_err(JudgeError::BuildFolder)?;
        self.write_files(folder.path()).map_err(JudgeError::BuildFolder)?;
        if self.words.is_empty() {
            return Ok(Build::Ready(self.program(folder, None)));
        }
        let started = SystemTime::now();
        let run = self.compile(folder.path(), cancel)?;
        let is_recorded = dependencies::record(folder.path(), &self.working_folder(folder.path()), started);
        let log = format!("{}{}", run.errors, run.output);
        if let Some(failure) = self.failure(&run, &log, folder.path()) {
            return Ok(Build::Failed(failure));
        }
        fs::write(folder.path().join(LOG_FILE), log).map_err(JudgeError::BuildFolder)?;
        if let Some(key) = key.filter(|_| is_recorded) {
            folder = folder.keep(&key);
        }
        let interpreter = Some(run.output).filter(|path| self.finds_interpreter && Path::new(path).is_file());
        Ok(Build::Ready(self.program(folder, interpreter)))
    }

    /// With the files that the compiler lists, this is all that the result depends on. `None` if that is not known.
    fn cache_key(&self) -> Option<Vec<u8>> {
        let has_word = |part: &str| self.words.iter().any(|word| word.contains(part));
        let names_other_files = self.words.iter().skip(1).any(|word| self.folder.join(word).exists());
        let is_known = match self.source.language {
            Language::Python => false,
            Language::Java => self.is_default_recipe,
            _ => has_word(dependencies::LIST_FILE) && has_word("{source}") && !names_other_files,
        };
        let compiler = self.compiler().filter(|_| is_known)?;
        let metadata = fs::metadata(&compiler).ok()?;
        let version = (metadata.len(), metadata.modified().ok()?);
        let places = self.other_sources.is_none().then_some((self.source.folder(), &self.folder));
        let Self { words, other_sources, .. } = self;
        let search_paths = SEARCH_PATHS.map(env::var_os);
        let mut key = format!("{compiler:?} {version:?} {words:?} {other_sources:?} {places:?} {search_paths:?}");
        key.extend(self.files.iter().map(|(name, bytes)| format!("\n{name:?} {}", bytes.escape_ascii())));
        Some(key.into_bytes())
    }

    fn compiler(&self) -> Option<PathBuf> {
        which::which(locate(self.words.first()?, &self.folder)).ok()
    }

    fn write_files(&self, folder: &Path) -> io::Result<()> {
        self.files.iter().try_for_each(|(name, bytes)| {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, bytes)
        })
    }

    /// MinGW cannot write to a path that is not ASCII, such as a cache under a Chinese user name.
    fn uses_relative_paths(&self) -> bool {
        self.is_default_recipe && self.source.language.is_c_or_cpp()
    }

    /// Where the compiler runs.
    fn working_folder(&self, folder: &Path) -> PathBuf {
        if self.uses_relative_paths() { folder.into() } else { in_folder(".", &self.folder).into() }
    }

    /// The build's folder, as the compiler is told it.
    fn compilers_folder<'a>(&self, folder: &'a Path) -> &'a Path {
        if self.uses_relative_paths() { Path::new(".") } else { folder }
    }

    fn source_path(&self, folder: &Path) -> PathBuf {
        // A copy would not find the files beside the source, unless the compiler can be told where they are.
        let needs_original_path =
            self.other_sources.is_none() && !self.takes_gcc_flags() && self.source.uses_other_files();
        if needs_original_path { self.source.path.clone() } else { folder.join(&self.source.built_name) }
    }

    fn compile(&self, folder: &Path, cancel: &Cancel) -> Result<Run, JudgeError> {
        let folder_for_compiler = self.compilers_folder(folder);
        let mut invocation = self.invocation(&self.words, folder_for_compiler);
        if let Some(at) = self.words.iter().position(|word| word == "{source}") {
            let others = self.other_sources.iter().flatten().map(|name| folder_for_compiler.join(name).into());
            invocation.arguments.splice(at..at, others);
        }
        invocation.folder = Some(self.working_folder(folder).into());
        if self.source.language.is_c_or_cpp() {
            // We read the messages, so they must not be translated.
            invocation.environment.push(("LC_ALL".into(), "C".into()));
        }
        if self.uses_relative_paths() && cfg!(windows) {
            invocation.environment.extend(["TMPDIR", "TMP", "TEMP"].map(|name| (name.into(), ".".into())));
        }
        tracing::debug!(program = ?invocation.program, arguments = ?invocation.arguments, "building");
        match process::run(&invocation, b"", COMPILER_ALLOWANCE, cancel) {
            Err(JudgeError::CannotStart { cause, .. }) if cause.kind() == io::ErrorKind::NotFound => {
                let advice = format!("install it, or correct [languages.{}] in maze.toml", self.source.language.key());
                Err(JudgeError::MissingCompiler { compiler: self.words[0].clone(), advice })
            }
            result => result,
        }
    }

    fn failure(&self, run: &Run, log: &str, folder: &Path) -> Option<BuildFailure> {
        let needs_class = self.run.iter().any(|word| word.contains("{class}"));
        let problem = match &run.exit {
            Exit::Status(0) if needs_class && self.source.main_class.is_none() => {
                "no class has a main method. Add `public static void main(String[] args)`".into()
            }
            Exit::Status(0) if !self.is_complete(folder) => {
                "the build made no program. The build command in maze.toml must write to {program}".into()
            }
            Exit::Status(0) => return None,
            Exit::Status(code) => format!("the compiler ended with exit status {code}"),
            Exit::Crashed { how } => format!("the compiler ended with {how}"),
            _ => "the compiler needed too much time or memory, and was stopped".to_owned(),
        };
        let log = log.replace(&*self.source_path(self.compilers_folder(folder)).to_string_lossy(), &self.source.name);
        Some(compiler_output::failure(&self.source, log, &problem, self.users_files(folder)))
    }

    fn users_files(&self, folder: &Path) -> Vec<PathBuf> {
        let mut files = dependencies::outside_installation(folder, self.compiler().as_deref());
        files.retain(|file| *file != self.source.path);
        files.insert(0, self.source.path.clone());
        files
    }

    fn is_complete(&self, folder: &Path) -> bool {
        self.run[0] != "{program}" || program_path(folder).is_file()
    }

    fn program(&self, folder: BuildFolder, interpreter: Option<String>) -> Program {
        // The program runs in an empty folder, from which the files that its recipe names could not be found.
        let made_absolute = |word: &String| {
            if self.folder.join(word).is_file() {
                in_folder(word, &self.folder).to_string_lossy().into()
            } else {
                word.clone()
            }
        };
        let mut words = vec![interpreter.unwrap_or_else(|| self.run[0].clone())];
        words.extend(self.run[1..].iter().map(made_absolute));
        let mut invocation = self.invocation(&words, folder.path());
        if self.source.language == Language::Python {
            invocation.environment.extend([
                ("PYTHONPATH".into(), self.source.folder().into()),
                ("PYTHONDONTWRITEBYTECODE".into(), "1".into()),
            ]);
        }
        let log = fs::read_to_string(folder.path().join(LOG_FILE)).unwrap_or_default();
        Program {
            invocation,
            language: Some(self.source.language),
            source: Some(self.source.clone()),
            warnings: compiler_output::notes(&self.source, &log),
            cautions: Vec::new(),
            depends_on: self.users_files(folder.path()),
            checked: None,
            _folder: Some(folder),
        }
    }

    fn invocation(&self, words: &[String], folder: &Path) -> Invocation {
        let values = [
            ("{source}", OsString::from(self.source_path(folder))),
            ("{source-folder}", self.source.folder().into()),
            ("{program}", program_path(folder).into()),
            ("{folder}", folder.into()),
            ("{class}", self.source.main_class.clone().unwrap_or_default().into()),
        ];
        let program = if words[0].contains('{') { filled(&words[0], &values) } else { locate(&words[0], &self.folder) };
        let online_judge = self.other_sources.is_none().then(|| ("ONLINE_JUDGE".into(), "true".into()));
        Invocation {
            program,
            arguments: words[1..].iter().map(|word| filled(word, &values)).collect(),
            folder: None,
            environment: Vec::from_iter(online_judge),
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
    folder.join(format!("program{}", env::consts::EXE_SUFFIX))
}

/// The word with each placeholder replaced. A replacement is not searched for more placeholders.
fn filled(word: &str, values: &[(&str, OsString)]) -> OsString {
    let found = values.iter().filter_map(|(placeholder, value)| Some((word.split_once(placeholder)?, value)));
    match found.min_by_key(|((before, _), _)| before.len()) {
        Some(((before, after), value)) => [before.into(), value.clone(), filled(after, values)].into_iter().collect(),
        None => word.into(),
    }
}
