//! A document with its verdicts, and the findings that need them. Shared by the command line and the server.

mod cache;
mod expected;
mod lanes;
mod lengths;
mod registry;
mod slot;
mod solver;
mod surveys;

use std::sync::Arc;

pub use expected::Answers;
pub use lengths::{nearest_no, nearest_yes, sharpen};
pub use slot::Slot;
pub use solver::{Patience, Solver};

use crate::config::Config;
use crate::lint::{self, Finding, Problem, Severity};
use crate::solve::Verdict;
use crate::syntax::{Document, Span};
use crate::workspace::Mark;

/// What bears on a file besides its text.
#[derive(Default)]
pub struct Surroundings {
    pub config: Config,
    pub answers: Option<Answers>,
    /// A mark that the file has on disk and its text does not show.
    pub mark: Option<Mark>,
}

impl Surroundings {
    /// Whether a finding depends on the verdict of this case.
    pub fn expects_answer(&self, document: &Document, case: usize) -> bool {
        self.answers.is_some() || document.answers.binary_search_by_key(&case, |answer| answer.case).is_ok()
    }

    /// Every finding whose rule is on, the caller's `others` among them, in the order of the text.
    /// `verdict` gives what is known of each case so far.
    pub fn findings(
        &self,
        document: &Document,
        verdict: impl Fn(usize) -> Option<Arc<Verdict>>,
        others: Vec<Finding>,
    ) -> Vec<Finding> {
        let mut findings = lint::check(document, &self.config.limits);
        findings.extend(others);
        findings.extend(self.mark.and_then(|mark| match mark {
            Mark::Utf16 { .. } => Some(Problem::Utf16.at(Span::at(0))),
            Mark::Utf8 if document.text.starts_with('\u{FEFF}') => None,
            Mark::Utf8 => Some(Problem::Layout { rule: lint::Rule::ByteOrderMark, count: 1 }.at(Span::at(0))),
        }));
        findings.extend(expected::check_written(document, &verdict));
        findings.extend(self.answers.iter().flat_map(|answers| answers.check(document, &verdict)));
        // There may be millions, so they are sorted in place.
        findings.retain(|finding| self.config.severity(finding.problem.rule()).is_some());
        findings.sort_unstable_by_key(|it| (it.span.start(), self.severity(it), it.problem.rule() as usize));
        findings
    }

    pub fn severity(&self, finding: &Finding) -> Severity {
        self.config.severity(finding.problem.rule()).unwrap_or(Severity::Hint)
    }
}
