//! The files that a command is given.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use ropey::Rope;

use super::{Exit, failure, report, tell};
use crate::config::Config;
use crate::lint::{self, Rule};
use crate::maze::Limits;
use crate::solve::Budget;
use crate::syntax::Document;
use crate::workspace::{self, ConfigFile, Decoded};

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

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// A path as it is safe to print.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".into() } else { printable(&path.to_string_lossy()) }
}

fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_debug().to_string() } else { c.into() }).collect()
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
    if document.entries.is_empty() && !document.notes.is_empty() {
        tell(format_args!("{}: no cases found. A case begins with a line `N M T`.", name(path)));
    }
    let mut findings = cases.flat_map(|index| lint::flaws(document, index).map(move |flaw| (index, flaw))).peekable();
    if findings.peek().is_none() {
        return Exit::Fine;
    }
    let (rope, name, mut outcome) = (Rope::from_str(&document.text), name(path), Exit::Findings);
    let mut stderr = io::BufWriter::new(io::stderr().lock());
    for (index, finding) in findings {
        let rule = finding.rule();
        let (line, column) = report::place(&rope, finding.span.start());
        let message = finding.describe(document, &Limits::default()).message;
        let line = format!("{name}:{line}:{column}: error[{}]: case {}: {message}\n", rule.code(), index + 1);
        _ = io::Write::write_all(&mut stderr, line.as_bytes());
        if rule.is_refusal() {
            outcome = Exit::CouldNotRun;
        }
    }
    outcome
}

/// Where the search for a file's maze.toml begins: its folder, or the current one for standard input.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}

/// The settings that apply in a folder. Any mistake in them is an error.
pub fn config(folder: &Path) -> Result<Config> {
    let Some(path) = workspace::config_path(folder) else { return Ok(Config::default()) };
    let file = ConfigFile::read(&path).with_context(|| format!("cannot read {}", name(&path)))?;
    let rope = Rope::from_str(&file.text);
    let describe = |mistake: &crate::config::BadSetting| {
        let (line, column) = report::place(&rope, mistake.span.start());
        format!("{}:{line}:{column}: error[{}]: {}", name(&path), Rule::BadSetting.code(), printable(&mistake.message))
    };
    if !file.bad_settings.is_empty() {
        bail!("bad settings\n{}", file.bad_settings.iter().map(describe).collect::<Vec<_>>().join("\n"));
    }
    Ok(file.config)
}

/// The test set: the files named, and the inputs in the folders named, each once. A folder that has none, or cannot
/// be listed, is told of on standard error.
pub fn files(paths: &[PathBuf]) -> (Vec<PathBuf>, Exit) {
    let mut files = Vec::new();
    let mut exit = Exit::Fine;
    for path in paths {
        if is_stdin(path) || !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let found = workspace::walk(path);
        for (folder, error) in &found.errors {
            tell(format_args!("error: cannot list {}: {error}", name(folder)));
            exit = Exit::CouldNotRun;
        }
        let inputs = found.into_test_set();
        if inputs.is_empty() {
            tell(format_args!(
                "No .maze files in {}, and no .in files. Hidden and ignored ones are skipped.",
                name(path)
            ));
        }
        files.extend(inputs.iter().map(|file| file.strip_prefix(".").unwrap_or(file).to_owned()));
    }
    let mut seen = rustc_hash::FxHashSet::default();
    files.retain(|file| seen.insert(std::path::absolute(file).unwrap_or_else(|_| file.clone())));
    (files, exit)
}

/// Runs `each` on the [`files`] of these paths. One failure does not stop the rest.
pub fn for_each_file(paths: &[PathBuf], mut each: impl FnMut(&Path) -> Result<Exit>) -> Exit {
    let (files, mut exit) = files(paths);
    for file in files {
        exit = exit.max(each(&file).unwrap_or_else(|error| failure(&error)));
    }
    exit
}
