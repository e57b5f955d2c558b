//! Rules on the text alone, their words and fixes, and the formatter.

mod edit;
mod expected;
mod fix;
mod flaw_fix;
mod flaw_words;
mod format;
mod layout;
mod rule;
mod words;
pub mod write;

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use edit::{Edit, Fix, apply};
pub use expected::Answers;
pub use format::{Formatted, format, into_formatted};
pub use rule::{Rule, Severity};
pub use words::Description;

use crate::maze::{Limits, Maze};
use crate::solve::Verdict;
use crate::syntax::{Bom, Case, Document, Field, Flaw, Span};

/// Something wrong at a place. Its words and fixes are made on demand, because most are never shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub span: Span,
    pub problem: Problem,
}

/// `case` is always an index into the document's cases.
#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    Flaw {
        case: usize,
        flaw: Flaw,
    },
    /// The first of `count` places.
    Layout {
        rule: Rule,
        count: usize,
    },
    StrayText {
        count: usize,
    },
    MissingTerminator,
    AfterTerminator {
        cases: usize,
    },
    OutsideLimits {
        case: usize,
    },
    ZeroSteps {
        case: usize,
    },
    Duplicate {
        case: usize,
        original: usize,
    },
    /// The file on disk is UTF-16.
    Utf16,
    // The rest need verdicts, so `analysis` finds them.
    WrongWrittenAnswer {
        is_yes: bool,
    },
    WrongExpectedAnswer {
        line: usize,
        expected: Box<str>,
        is_yes: bool,
    },
    AnswerCount {
        answers: usize,
    },
    UncheckedAnswer,
    WrongSolution {
        what_happened: Box<str>,
    },
}

impl Problem {
    pub fn rule(&self) -> Rule {
        match self {
            Self::Flaw { flaw, .. } => flaw_words::rule(flaw),
            Self::Layout { rule, .. } => *rule,
            Self::StrayText { .. } => Rule::StrayText,
            Self::MissingTerminator => Rule::MissingTerminator,
            Self::AfterTerminator { .. } => Rule::AfterTerminator,
            Self::OutsideLimits { .. } => Rule::OutsideLimits,
            Self::ZeroSteps { .. } => Rule::ZeroSteps,
            Self::Duplicate { .. } => Rule::DuplicateCase,
            Self::Utf16 => Rule::Utf16,
            Self::WrongWrittenAnswer { .. } => Rule::WrongWrittenAnswer,
            Self::WrongExpectedAnswer { .. } => Rule::WrongExpectedAnswer,
            Self::AnswerCount { .. } => Rule::AnswerCount,
            Self::UncheckedAnswer => Rule::UncheckedAnswer,
            Self::WrongSolution { .. } => Rule::WrongSolution,
        }
    }

    pub fn at(self, span: Span) -> Finding {
        Finding { span, problem: self }
    }
}

impl Finding {
    pub fn rule(&self) -> Rule {
        self.problem.rule()
    }

    /// The mark on a case that the user's solution fails.
    pub fn wrong_solution(span: Span, what_happened: Box<str>) -> Self {
        Problem::WrongSolution { what_happened }.at(span)
    }
}

/// What the rules look at besides the text.
pub struct Inputs<'a> {
    pub limits: &'a Limits,
    pub answers: Option<&'a Answers>,
    pub bom: Option<Bom>,
    /// What is known of each case so far.
    pub verdict: &'a dyn Fn(usize) -> Option<Arc<Verdict>>,
}

/// Every finding, in no particular order.
pub fn check_file(document: &Document, inputs: &Inputs) -> Vec<Finding> {
    let mut findings = check(document, inputs.limits);
    findings.extend(inputs.bom.and_then(|bom| match bom {
        Bom::Utf16 { .. } => Some(Problem::Utf16.at(Span::at(0))),
        Bom::Utf8 if document.text.starts_with('\u{FEFF}') => None,
        Bom::Utf8 => Some(Problem::Layout { rule: Rule::ByteOrderMark, count: 1 }.at(Span::at(0))),
    }));
    findings.extend(expected::check_written(document, inputs.verdict));
    findings.extend(inputs.answers.iter().flat_map(|answers| answers.check(document, inputs.verdict)));
    findings
}

/// Everything that the text alone shows, in no particular order.
pub fn check(document: &Document, limits: &Limits) -> Vec<Finding> {
    if document.is_refused() {
        return flaws(document, 0).collect();
    }
    let mut findings = layout::findings(document);
    findings.extend(stray_text(document));
    findings.extend(ending(document));
    if let Some(case) = case_being_typed(document) {
        findings.retain(|finding| finding.span.start() < case.span.start());
    }
    let mut first_seen: FxHashMap<&Maze, usize> = FxHashMap::default();
    for (index, case) in document.cases().iter().enumerate() {
        findings.extend(flaws(document, index));
        let Some(maze) = case.maze() else { continue };
        findings.extend(values(case, index, limits));
        match first_seen.entry(maze) {
            Entry::Vacant(entry) => drop(entry.insert(index)),
            Entry::Occupied(entry) => {
                findings.push(Problem::Duplicate { case: index, original: *entry.get() }.at(case.title()));
            }
        }
    }
    findings
}

/// Why a case has no verdict.
pub fn flaws(document: &Document, index: usize) -> impl Iterator<Item = Finding> {
    let case = &document.cases()[index];
    case.flaws().iter().map(move |&flaw| Problem::Flaw { case: index, flaw }.at(flaw_words::span(case, flaw)))
}

/// A last case that is not finished yet, or a slip in `0 0 0`. What the file lacks after it is no news to its author.
fn case_being_typed(document: &Document) -> Option<&Case> {
    let last = document.cases().last().filter(|_| document.terminator().is_none())?;
    let is_last_and_short =
        |row: usize| row + 1 == last.rows.len() && Some(last.rows[row].width) < last.value(Field::Columns);
    match *last.flaws() {
        [Flaw::Unfinished] => Some(last),
        [Flaw::MissingNumber] if last.rows.is_empty() => Some(last),
        [Flaw::ZeroSize | Flaw::ExtraNumber] if last.rows.is_empty() => Some(last),
        [Flaw::RowWidth(row)] if is_last_and_short(row) => Some(last),
        _ => None,
    }
}

/// The notes before the terminator, and those after it.
fn split_notes(document: &Document) -> (&[Span], &[Span]) {
    let end = document.terminator().map_or(usize::MAX, |terminator| terminator.span.end());
    document.notes.split_at(document.notes.partition_point(|note| note.start() < end))
}

fn stray_text(document: &Document) -> Option<Finding> {
    let (notes, _) = split_notes(document);
    Some(Problem::StrayText { count: notes.len() }.at(*notes.first()?))
}

/// Whether an entry after the terminator is meant as a case.
fn is_real_case(entry: &Case) -> bool {
    entry.header.is_some() && !entry.rows.is_empty()
}

fn ending(document: &Document) -> Option<Finding> {
    if document.terminator().is_none() {
        let last = document.cases().last()?;
        return Some(Problem::MissingTerminator.at(last.rows.last().map_or(last.span, |row| row.span)));
    }
    let (_, notes) = split_notes(document);
    let first = document.unread().first().map(Case::title).into_iter().chain(notes.first().copied()).min()?;
    let cases = document.unread().iter().filter(|entry| is_real_case(entry)).count();
    Some(Problem::AfterTerminator { cases }.at(first))
}

/// The header's values that the limits do not allow. T = 0 has a rule of its own.
pub fn outside_limits(case: &Case, limits: &Limits) -> impl Iterator<Item = (Field, u32)> {
    let values = Field::ALL.into_iter().filter_map(|field| Some((field, case.value(field)?)));
    values.filter(|&(field, value)| value != 0 && !field.limit(limits).contains(&value))
}

fn values(case: &Case, index: usize, limits: &Limits) -> impl Iterator<Item = Finding> {
    let span = |field| case.number(field).map(|number| number.span);
    let outside = outside_limits(case, limits).filter_map(|(field, _)| span(field)).reduce(Span::to);
    let zero = span(Field::Steps).filter(|_| case.value(Field::Steps) == Some(0));
    let outside = outside.map(|span| Problem::OutsideLimits { case: index }.at(span));
    outside.into_iter().chain(zero.map(|span| Problem::ZeroSteps { case: index }.at(span)))
}

#[cfg(test)]
mod tests;
