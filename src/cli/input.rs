//! The files that a command is given.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use ropey::Rope;
use rustc_hash::FxHashSet;

pub use super::names::{is_stdin, name};
use super::{Exit, failure, report, tell};
use crate::budget::Budget;
use crate::config::{self, Config};
use crate::lint::{self, Rule};
use crate::maze::Limits;
use crate::package;
use crate::syntax::Document;
use crate::text::{counted, printable};
use crate::workspace::{self, ConfigFile, Decoded, Found};

/// The `--budget-ms` option.
#[derive(clap::Args)]
pub struct BudgetArg {
    /// Give up on a case after this many milliseconds
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    budget_ms: u64,
}

impl BudgetArg {
    /// Starts the clock for one case.
    pub fn start(&self) -> Budget {
        Budget::new(Duration::from_millis(self.budget_ms))
    }
}

pub fn read(path: &Path) -> Result<Decoded> {
    if is_stdin(path) && io::stdin().is_terminal() {
        tell("Reading cases from the terminal. End them with Ctrl-D, or name a file.");
    }
    let decoded = if is_stdin(path) { workspace::read_stdin() } else { workspace::read(path) };
    decoded.with_context(|| format!("cannot read {}", name(path)))
}

pub fn parse(path: &Path) -> Result<Document> {
    Ok(Document::parse(read(path)?.text))
}

/// Says on standard error why each of the `cases` that is broken has no verdict.
pub fn explain_broken(path: &Path, document: &Document, cases: impl Iterator<Item = usize>) -> Exit {
    let name = name(path);
    if document.entries.is_empty() && !document.notes.is_empty() {
        tell(format_args!("{name}: no cases found. A case begins with a line `N M T`."));
    }
    let broken = cases.filter(|&index| !document.cases()[index].has_maze());
    let mut findings = broken.flat_map(|index| lint::flaws(document, index).map(move |flaw| (index, flaw))).peekable();
    if findings.peek().is_none() {
        return Exit::Fine;
    }
    let rope = Rope::from_str(&document.text);
    let mut exit = Exit::Findings;
    let mut stderr = io::BufWriter::new(io::stderr().lock());
    for (index, finding) in findings {
        let rule = finding.rule();
        let (line, column) = report::place(&rope, finding.span.start());
        let message = finding.describe(document, &Limits::default()).message;
        _ = writeln!(stderr, "{name}:{line}:{column}: error[{}]: case {}: {message}", rule.code(), index + 1);
        if rule.is_refusal() {
            exit = Exit::CouldNotRun;
        }
    }
    exit
}

/// Where the search for a file's maze.toml begins: its folder, or the current one for standard input.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}

/// The nearest problem that has `submissions`: at or above a path, or else the current folder. A subtask's own
/// maze.toml has none beside it.
pub fn folder_with_submissions(path: &Path) -> Option<PathBuf> {
    let here = Path::new(".").canonicalize().ok()?;
    let start = if is_stdin(path) { here.clone() } else { path.canonicalize().ok()? };
    let is_problem = |folder: &&Path| {
        let is_root = folder.join(config::FILE_NAME).is_file() || *folder == here || *folder == start;
        is_root && folder.join("submissions").is_dir()
    };
    start.ancestors().chain(here.ancestors()).find(is_problem).map(PathBuf::from)
}

/// The settings that apply in a folder. Any bad setting is an error.
pub fn config(folder: &Path) -> Result<Config> {
    let Some(path) = workspace::config_path(folder) else { return Ok(Config::default()) };
    let file = ConfigFile::read(&path).with_context(|| format!("cannot read {}", name(&path)))?;
    if file.bad_settings.is_empty() {
        return Ok(file.config);
    }
    let rope = Rope::from_str(&file.text);
    let mut lines = Vec::new();
    for bad in &file.bad_settings {
        let (line, column) = report::place(&rope, bad.span.start());
        let code = Rule::BadSetting.code();
        lines.push(format!("{}:{line}:{column}: error[{code}]: {}", name(&path), printable(&bad.message)));
    }
    bail!("bad settings\n{}", lines.join("\n"))
}

/// What the paths of a command stand for.
pub struct TestSet {
    /// The files named, and the inputs in the folders named, each once.
    pub files: Vec<PathBuf>,
    /// The folders whose settings had a say in which files these are.
    pub settings_folders: Vec<PathBuf>,
    pub has_empty_folder: bool,
    /// Not fine if a folder could not be listed.
    pub exit: Exit,
}

impl TestSet {
    /// A folder that has no input, or cannot be listed, is told of on standard error.
    pub fn find(paths: &[PathBuf]) -> Self {
        let mut set =
            Self { files: Vec::new(), settings_folders: Vec::new(), has_empty_folder: false, exit: Exit::Fine };
        for path in paths {
            if !is_stdin(path) && path.is_dir() {
                set.add_folder(path);
            } else {
                set.files.push(path.clone());
            }
        }
        let mut seen = FxHashSet::default();
        set.files.retain(|file| seen.insert(std::path::absolute(file).unwrap_or_else(|_| file.clone())));
        set
    }

    fn add_folder(&mut self, folder: &Path) {
        let mut found = workspace::walk(folder);
        leave_out_packages(&mut found);
        for (unlisted, error) in &found.errors {
            tell(format_args!("error: cannot list {}: {error}", name(unlisted)));
            self.exit = Exit::CouldNotRun;
        }
        tell_of_tests_left_out(&found);
        self.settings_folders.push(folder.into());
        self.settings_folders.extend(found.configs.iter().map(|config| folder_of(config).into()));

        let inputs = found.into_test_set();
        if inputs.is_empty() {
            let folder = name(folder);
            tell(format_args!("No .maze files in {folder}, and no .in files. Hidden and ignored ones are skipped."));
            self.has_empty_folder = true;
        }
        for input in &inputs {
            let short = input.strip_prefix(".").ok().filter(|short| !is_stdin(short));
            self.files.push(short.unwrap_or(input).into());
        }
    }
}

/// A package that was written into the folder holds a copy of each of its files.
fn leave_out_packages(found: &mut Found) {
    for package in found.folders.iter().skip(1).filter(|folder| package::is_package(folder)) {
        let is_outside = |file: &PathBuf| !file.starts_with(package);
        // Where a package is all that there is, it is what the user means.
        if found.inputs.iter().chain(&found.in_files).any(is_outside) {
            found.inputs.retain(is_outside);
            found.in_files.retain(is_outside);
        }
    }
}

/// One .maze file takes all the .in files of a folder out of its set, which would be easy to miss.
fn tell_of_tests_left_out(found: &Found) {
    if let Some(first) = found.in_files.first().filter(|_| !found.inputs.is_empty()) {
        tell(format_args!(
            "note: this leaves out {}, such as {}. To include them, list them in `tests.files` in maze.toml.",
            counted(found.in_files.len(), ".in file"),
            name(first)
        ));
    }
}

/// The files of the [`TestSet`], and whether every folder could be listed.
pub fn files(paths: &[PathBuf]) -> (Vec<PathBuf>, Exit) {
    let set = TestSet::find(paths);
    (set.files, set.exit)
}

/// Runs `each` on the [`files`] of these paths. One failure does not stop the rest.
pub fn for_each_file(paths: &[PathBuf], mut each: impl FnMut(&Path) -> Result<Exit>) -> Exit {
    let (files, mut exit) = files(paths);
    for file in files {
        exit = exit.max(each(&file).unwrap_or_else(|error| failure(&error)));
    }
    exit
}

/// Checks the settings of many folders, and explains each bad maze.toml only once.
#[derive(Default)]
pub struct SettingsCheck {
    /// By the path of the maze.toml.
    results: rustc_hash::FxHashMap<Option<PathBuf>, Exit>,
}

impl SettingsCheck {
    pub fn of(&mut self, folder: &Path) -> Exit {
        let check = || config(folder).map_or_else(|error| failure(&error), |_| Exit::Fine);
        *self.results.entry(workspace::config_path(folder)).or_insert_with(check)
    }
}
