//! The formatter: every layout edit at once, and the terminator if there is none.
//!
//! Each function gives `None` if the result would be read differently, which only a very odd text can bring about.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Edit, Rule, apply, layout, write};
use crate::syntax::{Case, Document, Field, Span};

/// The edits that give a file the judge's exact form, as far as the `wanted` rules go.
pub fn format(document: &Document, wanted: impl Fn(Rule) -> bool) -> Option<Vec<Edit>> {
    let mut edits = Vec::new();
    visit(document, wanted, |span, text| push(&mut edits, span, text))?;
    verified(document, edits)
}

/// The formatted text. A large file has no room for millions of edits, or for two readings at once.
pub fn into_formatted(document: Document) -> Option<Formatted> {
    let (mut text, mut copied) = (String::new(), None);
    visit(
        &document,
        |_| true,
        |span, new| {
            text.extend([&document.text[copied.unwrap_or(0)..span.start()], new]);
            copied = Some(span.end());
        },
    )?;
    let Some(copied) = copied else { return Some(Formatted { document, is_changed: false }) };
    text.push_str(&document.text[copied..]);
    let before = meaning(&document);
    drop(document);
    let document = Document::parse(text);
    (meaning(&document) == before).then_some(Formatted { document, is_changed: true })
}

pub struct Formatted {
    pub document: Document,
    pub is_changed: bool,
}

/// Mends every place that breaks one layout rule.
pub(super) fn mend(document: &Document, rule: Rule) -> Option<Vec<Edit>> {
    let mut edits = Vec::new();
    layout::visit_rule(document, rule, |span, text| push(&mut edits, span, text));
    verified(document, edits)
}

fn visit(document: &Document, wanted: impl Fn(Rule) -> bool, mut mend: impl FnMut(Span, &str)) -> Option<()> {
    if document.is_refused() {
        return None;
    }
    layout::visit(document, |rule, span, text| {
        if wanted(rule) {
            mend(span, text);
        }
    });
    // A line such as `0 0` is a terminator with a slip, and a second one would not mend it.
    let is_case = |last: &Case| !last.rows.is_empty() || last.value(Field::Rows) != Some(0);
    if document.terminator().is_none()
        && document.cases().last().is_some_and(is_case)
        && wanted(Rule::MissingTerminator)
    {
        let terminator = write::terminator(document);
        mend(terminator.span, if wanted(Rule::FinalNewline) { terminator.text.trim_start() } else { &terminator.text });
    }
    Some(())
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

fn verified(document: &Document, edits: Vec<Edit>) -> Option<Vec<Edit>> {
    let is_safe = edits.is_empty() || meaning(document) == meaning(&Document::parse(apply(&document.text, &edits)));
    is_safe.then_some(edits)
}

/// A digest of what formatting must keep: the cases on both sides of the terminator, and the notes.
fn meaning(document: &Document) -> u64 {
    let mut hasher = DefaultHasher::new();
    for cases in [document.cases(), document.unread()] {
        cases.len().hash(&mut hasher);
        cases.iter().for_each(|case| case.maze().hash(&mut hasher));
    }
    let words = document.notes.iter().flat_map(|&note| document.text[note].split_whitespace());
    words.flat_map(str::chars).for_each(|c| c.hash(&mut hasher));
    hasher.finish()
}
