//! One input of a contest, and the reasons why a judge could not use it.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use ropey::Rope;

use super::Contest;
use crate::lint::{Rule, Severity};
use crate::maze::{Limits, SolvedCase, input_within};
use crate::problem::names::FileKind;
use crate::problem::{CheckedFile, folder_of, printable_path, stale_answers};
use crate::solve::Verdict;
use crate::syntax::place;
use crate::text::yes_or_no;
use crate::workspace;

/// It has at least one case.
#[derive(Clone)]
pub struct TestFile {
    /// As the user gave it.
    pub path: PathBuf,
    /// Absolute, with links resolved.
    pub folder: PathBuf,
    pub limits: Limits,
    pub cases: Vec<SolvedCase>,
    /// The file's bytes, if they differ from [`Self::input`] and may be uploaded as they are. A .maze file never is.
    pub saved_bytes: Option<Vec<u8>>,
}

impl TestFile {
    /// Safe to print.
    pub fn name(&self) -> String {
        printable_path(&self.path)
    }

    /// In the judge's exact form.
    pub fn input(&self) -> String {
        input_within(&self.cases, &self.limits)
    }

    pub fn output(&self) -> String {
        self.cases.iter().flat_map(|case| [yes_or_no(case.yes), "\n"]).collect()
    }

    pub fn time_limit(&self) -> Duration {
        self.limits.time_limit()
    }

    pub fn is_sample(&self) -> bool {
        is_sample(&self.path)
    }
}

/// Whether it is named as a file that contestants may see.
pub fn is_sample(path: &Path) -> bool {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let stem = path.file_stem().unwrap_or_default().to_ascii_lowercase();
    let folder = folder_of(&path).file_name().unwrap_or_default().to_ascii_lowercase();
    stem.as_encoded_bytes().starts_with(b"sample") || folder == "sample" || folder == "samples"
}

pub fn real_folder(file: &Path) -> PathBuf {
    workspace::absolute_folder(folder_of(file)).unwrap_or_else(|_| folder_of(file).into())
}

impl Contest {
    /// Records what is wrong with the file, and adds it if solutions can still be run on it.
    pub(super) fn add_file(&mut self, path: &Path, checked: &CheckedFile) -> Result<()> {
        let name = printable_path(path);
        let limits = checked.context.config.limits.clone();
        let answers: Vec<Option<bool>> = checked.verdicts.iter().map(|verdict| verdict.as_ref()?.answer()).collect();
        let solved = checked.document.cases().iter().zip(&answers);
        let cases: Vec<SolvedCase> =
            solved.filter_map(|(case, &yes)| Some(SolvedCase { maze: case.maze()?.clone(), yes: yes? })).collect();

        self.errors.extend(rule_errors(&name, checked, &limits));
        for (number, verdict) in (1..).zip(&checked.verdicts) {
            let Some(verdict) = verdict.as_deref().filter(|verdict| verdict.answer().is_none()) else { continue };
            let why = if *verdict == Verdict::Unknown {
                "the solver ran out of time. Raise --budget-ms to give it longer"
            } else {
                "maze-lsp hit a bug in its solver. Please report this case"
            };
            self.errors.push(format!("error: {name}: case {number} is UNKNOWN: {why}."));
        }
        for stale in stale_answers(path, &answers)? {
            self.errors.push(format!(
                "error: {} is out of date: it does not match {name}, so a judge would reject a correct solution. Run \
                 `maze-lsp solve --write`.",
                printable_path(&stale)
            ));
        }
        if cases.len() < answers.len() {
            return Ok(());
        }
        if cases.is_empty() {
            self.errors.push(format!("error: {name} has no case. Add one, or delete the file."));
            return Ok(());
        }
        if limits.one_case && cases.len() > 1 {
            self.errors.push(format!(
                "error: {name} has several cases, but `tests.one-case` is set. Put each case in its own \
                    file."
            ));
            return Ok(());
        }
        if let Some(index) = cases.iter().position(|case| !limits.admit(&case.maze)) {
            let advice = "Change the case, or the limits in maze.toml";
            self.errors.push(format!("error: {name}: case {} is outside the limits. {advice}.", index + 1));
        }
        if !checked.document.unread().is_empty() {
            self.notes.push(format!("{name}: the text after `0 0 0` is not part of the test."));
        }

        let mut file = TestFile { path: path.into(), folder: real_folder(path), limits, cases, saved_bytes: None };
        if path.is_file() && FileKind::of(path) != FileKind::Maze {
            let bytes = workspace::read_bytes(path).with_context(|| format!("cannot read {name}"))?;
            file.saved_bytes = Some(bytes).filter(|bytes| bytes != file.input().as_bytes());
        }
        self.files.push(file);
        Ok(())
    }
}

/// The errors that `check` shows, and any wrong answer beside a case.
fn rule_errors(name: &str, checked: &CheckedFile, limits: &Limits) -> Vec<String> {
    let rope = LazyCell::new(|| Rope::from_str(&checked.document.text));
    let mut errors = Vec::new();
    for (finding, severity) in checked.findings() {
        let rule = finding.rule();
        if severity == Severity::Error || !rule.can_be_off() || rule == Rule::WrongWrittenAnswer {
            let (line, column) = place(&rope, finding.span.start());
            let message = finding.describe(&checked.document, limits).message;
            errors.push(format!("{name}:{line}:{column}: error[{}]: {message}", rule.code()));
        }
    }
    errors
}
