//! What is wrong with a file, how to fix it, and the formatter. To add a rule, see [`rules`].

mod answers;
mod edit;
mod format;
mod layout;
mod rules;
pub mod write;

pub use answers::{AnswerSource, Answers, AnswersFile};
pub use edit::{Edit, Fix, apply};
pub use format::{Formatted, into_formatted, without_notes};
pub use rules::{Description, Finding, Inputs, Rule, Severity, check_file, flaws, outside_limits};

use crate::maze::Limits;
use crate::syntax::Document;

/// Everything that the text alone shows, in no particular order.
#[cfg(any(test, feature = "fuzz"))]
pub fn check(document: &Document, limits: &Limits) -> Vec<Finding> {
    check_file(document, &Inputs { limits, answers: &[], bom: None, verdict: &|_| None })
}

/// The formatter's edits for the `wanted` rules.
/// `None` if the result would be read differently.
pub fn format_edits(document: &Document, limits: &Limits, wanted: impl Fn(Rule) -> bool) -> Option<Vec<Edit>> {
    format::edits(document, limits, |issue| wanted(rules::rule_for(issue)))
}

#[cfg(test)]
mod tests;
