//! The files that a command is given.

use std::cell::LazyCell;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use ropey::Rope;

pub use super::names::{is_stdin, name};
use super::progress::Progress;
use super::{Exit, failure, report, tell};
use crate::budget::Budget;
use crate::config::Config;
use crate::lint;
use crate::maze::Limits;
pub use crate::problem::folder_of;
use crate::problem::{self, CheckedFile, FileContext, Settings, Solving};
use crate::syntax::Document;
use crate::workspace::{self, Decoded};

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

/// The settings that apply in a folder. Any bad setting is an error.
pub fn config(folder: &Path) -> Result<Config> {
    Ok(Settings::load(folder)?.config)
}

/// The test set of these paths, and whether it is whole. What is wrong with it is told on standard error.
pub fn test_set(paths: &[PathBuf]) -> (problem::TestSet, Exit) {
    let (set, exit) = test_set_without_warnings(paths);
    for warning in &set.warnings {
        tell(format_args!("warning: {}: {}", name(&warning.file), warning.message));
    }
    (set, exit)
}

/// For a command that shows the warnings in its own way.
pub fn test_set_without_warnings(paths: &[PathBuf]) -> (problem::TestSet, Exit) {
    let (set, mut exit) = listed(paths);
    for bad in set.bad_settings() {
        exit = failure(&bad.into());
    }
    (set, exit)
}

/// For a command that needs no settings.
fn listed(paths: &[PathBuf]) -> (problem::TestSet, Exit) {
    let set = problem::TestSet::find(paths);
    for (folder, error) in &set.errors {
        tell(format_args!("error: cannot list {}: {error}", name(folder)));
    }
    for folder in &set.empty_folders {
        let folder = name(folder);
        tell(format_args!(
            "No .maze files are in the folder `{folder}`, and no cases in any .in file there. Hidden files, and those that \
             git ignores, are skipped."
        ));
    }
    let exit = if set.errors.is_empty() { Exit::Fine } else { Exit::CouldNotRun };
    (set, exit)
}

/// The files of the [`test_set`], and whether it is whole.
pub fn files(paths: &[PathBuf]) -> (Vec<PathBuf>, Exit) {
    let (set, exit) = test_set(paths);
    (set.files, exit)
}

/// Runs `each` on the test files of these paths. One failure does not stop the rest.
pub fn for_each_file(paths: &[PathBuf], mut each: impl FnMut(&Path) -> Result<Exit>) -> Exit {
    let (set, mut exit) = listed(paths);
    for file in set.files {
        exit = exit.max(each(&file).unwrap_or_else(|error| failure(&error)));
    }
    exit
}

/// Reads a file with its answers, and checks it. `config` is that of its folder.
pub fn checked(path: &Path, config: Config, solving: Solving, budget: &BudgetArg) -> Result<CheckedFile> {
    let Decoded { text, bom, .. } = read(path)?;
    let mut context = if is_stdin(path) {
        FileContext { config, bom, ..FileContext::default() }
    } else {
        FileContext::load(path, config, bom)
    };
    if let Some((answers, error)) = context.answers_error.take() {
        return Err(error).with_context(|| format!("cannot read {}", name(&answers)));
    }
    let document = Document::parse(text);
    let count = document.cases().len();
    let progress = LazyCell::new(|| Progress::new("Solving", count));
    Ok(CheckedFile::new(document, context, solving, || budget.start(), |count| progress.set_position(count as u64)))
}
