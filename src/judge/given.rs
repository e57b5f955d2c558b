//! The user's own cases, as the solution gets them.

use crate::maze::{SolvedCase, judge_input};
use crate::syntax::Document;
use crate::text::counted;

#[derive(Clone, Debug)]
pub struct GivenFile {
    /// Safe to print.
    pub name: String,
    pub(super) cases: Vec<SolvedCase>,
    /// For each of `cases`, its index among all the cases of the file.
    pub(super) indices: Vec<usize>,
    /// Time and memory are judged on the whole file in one run, however many cases it has.
    pub is_judged_whole: bool,
    invalid: usize,
    unknown: usize,
    /// The file differs from the judge's exact form, with `0 0 0` and without it.
    differs_with_terminator: bool,
    differs_without_terminator: bool,
}

impl GivenFile {
    /// `answer` gives the answer to the case at an index. One without an answer is left out, and so is an invalid one.
    pub fn new(name: String, document: &Document, answer: impl Fn(usize) -> Option<bool>) -> Self {
        let mazes = || document.cases().iter().filter_map(|case| case.maze());
        let mut cases = Vec::new();
        let mut indices = Vec::new();
        for (index, case) in document.cases().iter().enumerate() {
            if let Some(maze) = case.maze()
                && let Some(yes) = answer(index)
            {
                cases.push(SolvedCase { maze: maze.clone(), yes });
                indices.push(index);
            }
        }
        let exact = judge_input(mazes());
        Self {
            name,
            is_judged_whole: false,
            invalid: document.cases().len() - mazes().count(),
            unknown: mazes().count() - cases.len(),
            differs_with_terminator: document.text != exact,
            differs_without_terminator: exact.strip_suffix("0 0 0\n") != Some(&document.text),
            cases,
            indices,
        }
    }

    /// Whether every case can be run.
    pub fn is_complete(&self) -> bool {
        self.invalid + self.unknown == 0
    }

    /// How what the solution saw differs from the file.
    pub(super) fn remarks(&self, one_case: bool) -> Vec<String> {
        let name = &self.name;
        let mut remarks = Vec::new();
        if self.cases.is_empty() && self.invalid + self.unknown == 0 {
            remarks.push(format!("{name} has no case, so nothing in it was tried."));
        }
        if self.invalid > 0 {
            remarks.push(format!(
                "Skipped {} of {name}. A case must be fixed before it can be \
                tested.",
                counted(self.invalid, "INVALID case")
            ));
        }
        if self.unknown > 0 {
            remarks.push(format!(
                "Skipped {} of {name}, because the right answer is \
                    UNKNOWN.",
                counted(self.unknown, "case")
            ));
        }
        let differs = if one_case { self.differs_without_terminator } else { self.differs_with_terminator };
        if differs && !self.cases.is_empty() && self.invalid == 0 {
            remarks.push(format!(
                "The solution got the cases of {name} in the judge's exact form. The file itself \
                differs from that form, and was not changed."
            ));
        }
        remarks
    }
}
