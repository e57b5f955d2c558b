//! The formatter: every layout edit at once, and the terminator if there is none.

use super::{Edit, Rule, apply, layout, write};
use crate::syntax::{Case, Document, Span};

/// The edits that give a file the judge's exact form, as far as the `wanted` rules go.
/// `None` if the result would be read differently, which only a very odd text can bring about.
pub fn format(document: &Document, wanted: impl Fn(Rule) -> bool) -> Option<Vec<Edit>> {
    let mut edits = Vec::new();
    layout::visit(document, |rule, span, text| {
        if wanted(rule) {
            push(&mut edits, span, text);
        }
    });
    if document.terminator().is_none() && !document.cases().is_empty() && wanted(Rule::MissingTerminator) {
        let terminator = write::terminator(document);
        let text = if wanted(Rule::FinalNewline) { terminator.text.trim_start() } else { &terminator.text };
        push(&mut edits, terminator.span, text);
    }
    (edits.is_empty() || reads_the_same(document, &Document::parse(apply(&document.text, &edits)))).then_some(edits)
}

/// Joins edits that meet, so that there are few and their order cannot be mistaken.
pub(super) fn push(edits: &mut Vec<Edit>, span: Span, text: &str) {
    match edits.last_mut() {
        Some(last) if last.span.end() == span.start() => {
            last.span = last.span.to(span);
            last.text.push_str(text);
        }
        _ => edits.push(Edit::replace(span, text)),
    }
}

fn reads_the_same(before: &Document, after: &Document) -> bool {
    fn notes(document: &Document) -> impl Iterator<Item = char> {
        document.notes.iter().flat_map(|&note| document.text[note].chars()).filter(|c| !c.is_whitespace())
    }
    let same = |a: &[Case], b: &[Case]| a.iter().map(Case::maze).eq(b.iter().map(Case::maze));
    same(before.cases(), after.cases()) && same(before.unread(), after.unread()) && notes(before).eq(notes(after))
}
