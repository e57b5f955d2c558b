//! Checking the answers that an author expects: those in NAME.ans, and those written beside cases.

use std::sync::Arc;

use super::{Finding, Problem};
use crate::solve::Verdict;
use crate::syntax::{Document, is_line_end, is_space};

/// The text of NAME.ans: one answer a line.
pub struct Answers(pub String);

type Lookup<'a> = &'a dyn Fn(usize) -> Option<Arc<Verdict>>;

impl Answers {
    /// The lines that are not blank, with their numbers from 1.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let lines = self.0.lines().flat_map(|line| line.split(is_line_end));
        (1..).zip(lines.map(|line| line.trim_matches(is_space))).filter(|(_, line)| !line.is_empty())
    }

    pub(super) fn check(&self, document: &Document, verdict: Lookup) -> Vec<Finding> {
        let (cases, count) = (document.cases(), self.lines().count());
        let mut disagreements = self.lines().zip(0..cases.len()).filter_map(|((line, expected), index)| {
            let problem = match (verdict(index)?.answer(), expected) {
                (Some(true), "YES") | (Some(false), "NO") => return None,
                (Some(is_yes), _) => Problem::WrongExpectedAnswer { line, expected: expected.into(), is_yes },
                (None, _) => Problem::UncheckedAnswer,
            };
            Some(problem.at(cases[index].title()))
        });
        if count == cases.len() {
            return disagreements.collect();
        }
        // A new case that is still being typed has one diagnostic already.
        if count == cases.iter().filter(|case| case.maze().is_some()).count() {
            return Vec::new();
        }
        let first = disagreements.find(|finding| finding.problem != Problem::UncheckedAnswer);
        let shorter_ends = cases.get(count).or(document.terminator()).or(cases.last());
        let span = first.map(|finding| finding.span).or(shorter_ends.map(|case| case.title()));
        vec![Problem::AnswerCount { answers: count }.at(span.unwrap_or_default())]
    }
}

pub fn check_written<'a>(document: &'a Document, verdict: Lookup<'a>) -> impl Iterator<Item = Finding> + 'a {
    document.answers.iter().filter_map(move |written| {
        let problem = match verdict(written.case)?.answer() {
            Some(is_yes) if is_yes == written.is_yes => return None,
            Some(is_yes) => Problem::WrongWrittenAnswer { is_yes },
            None => Problem::UncheckedAnswer,
        };
        Some(problem.at(written.span))
    })
}
