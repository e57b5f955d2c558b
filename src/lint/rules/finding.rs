//! What a rule implements, and what its checks find.

use std::sync::Arc;

use super::{File, Rule};
use crate::lint::edit::Fix;
use crate::lint::write::with_line_ends_of;
use crate::maze::Limits;
use crate::syntax::{Case, Document, Flaw, Span};

/// One way to break a rule. The value holds only what the message and the fixes cannot see in the text.
///
/// A rule implements one of the three checks.
pub(super) trait Violation: Listed + Send + Sync + 'static {
    /// Called for each reason why a case is invalid.
    fn check_flaw(_case: &Case, _flaw: Flaw, _report: &mut Report)
    where
        Self: Sized,
    {
    }

    /// Called for each case that has a maze, after every edit. So it should be quick, and `#[inline]`.
    fn check_case(_case: &Case, _limits: &Limits, _report: &mut Report)
    where
        Self: Sized,
    {
    }

    /// Called once for a file.
    fn check_file(_file: &File, _report: &mut Report)
    where
        Self: Sized,
    {
    }

    /// What was found, and what to do next.
    fn describe(&self, site: Site, limits: &Limits) -> Description;

    /// The fixes, with the most likely one first.
    fn fixes(&self, _site: Site) -> Vec<Fix> {
        Vec::new()
    }

    /// The title of the one fix, if making that fix takes a pass over the whole file.
    fn whole_file_fix(&self) -> Option<&'static str> {
        None
    }
}

/// A type gets this from its line in the list of rules.
pub(super) trait Listed {
    fn rule(&self) -> Rule;
}

/// Something wrong at a place. There may be millions, so its message and fixes are made only on demand.
#[derive(Clone)]
pub struct Finding {
    pub span: Span,
    violation: Arc<dyn Violation>,
}

impl Finding {
    pub(super) fn new(span: Span, violation: impl Violation) -> Self {
        Self { span, violation: Arc::new(violation) }
    }

    pub fn rule(&self) -> Rule {
        self.violation.rule()
    }

    pub fn describe(&self, document: &Document, limits: &Limits) -> Description {
        self.violation.describe(Site { document, span: self.span }, limits)
    }

    pub fn whole_file_fix(&self) -> Option<&'static str> {
        self.violation.whole_file_fix()
    }

    pub fn fixes(&self, document: &Document) -> Vec<Fix> {
        let fixes = self.violation.fixes(Site { document, span: self.span }).into_iter();
        let fixes = fixes.filter(|fix| !fix.edits.is_empty());
        fixes.map(|fix| Fix { edits: with_line_ends_of(&document.text, fix.edits), ..fix }).collect()
    }
}

/// Where the checks put what they find.
#[derive(Default)]
pub(super) struct Report(Vec<Finding>);

impl Report {
    pub fn add(&mut self, span: Span, violation: impl Violation) {
        self.0.push(Finding::new(span, violation));
    }

    /// Adds a violation that many findings have in common, without a copy for each.
    pub fn add_shared(&mut self, span: Span, violation: Arc<impl Violation>) {
        self.0.push(Finding { span, violation });
    }

    pub fn into_findings(self) -> Vec<Finding> {
        self.0
    }
}

/// The place of a finding.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub document: &'a Document,
    pub span: Span,
}

impl<'a> Site<'a> {
    /// The text of the whole file.
    pub fn text(self) -> &'a str {
        &self.document.text
    }

    /// The case that the finding lies in. Only a rule that reports inside cases may ask.
    pub fn case(self) -> &'a Case {
        let cases = self.document.cases();
        &cases[cases.partition_point(|case| case.span.start() <= self.span.start()) - 1]
    }
}

/// Plain text, with code in backquotes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Description {
    pub message: String,
    /// The other place, where two disagree.
    pub related: Option<(Span, String)>,
}

impl Description {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), related: None }
    }

    pub fn related(self, span: Span, label: impl Into<String>) -> Self {
        Self { related: Some((span, label.into())), ..self }
    }
}
