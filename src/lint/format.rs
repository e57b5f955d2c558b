//! The formatter: every layout edit at once, and the `0 0 0` at the end.
//!
//! It parses its own result, and returns `None` if a case or a note would differ. Only very unusual text causes that.

use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::edit::{self, Edit, apply};
use super::layout::{self, LayoutIssue};
use super::write::{self, TERMINATOR};
use crate::maze::Limits;
use crate::syntax::{Case, Document, Field, Span};

pub struct Formatted {
    pub document: Document,
    pub is_changed: bool,
}

/// The edits that fix the `wanted` kinds of layout issue.
pub fn edits(document: &Document, limits: &Limits, wanted: impl Fn(LayoutIssue) -> bool) -> Option<Vec<Edit>> {
    if !can_be_formatted(document) {
        return None;
    }
    let mut edits = Vec::new();
    visit(document, limits, &wanted, &mut |span, text| edit::push(&mut edits, span, text));
    if !wanted(LayoutIssue::LineEnding) {
        edits = write::with_line_ends_of(&document.text, edits);
    }
    verified(document, edits)
}

/// The edits that fix one kind of layout issue, wherever it is.
pub fn edits_of_kind(document: &Document, kind: LayoutIssue) -> Option<Vec<Edit>> {
    let mut edits = Vec::new();
    layout::visit_kind(document, kind, |span, text| edit::push(&mut edits, span, text));
    verified(document, edits)
}

/// The formatted document. To save memory on large files, it keeps no list of edits and only one parse.
pub fn into_formatted(document: Document, limits: &Limits) -> Option<Formatted> {
    if !can_be_formatted(&document) {
        return None;
    }
    let Some(text) = formatted_text(&document, limits, &|_| true) else {
        return Some(Formatted { document, is_changed: false });
    };
    let before = meaning(&document);
    drop(document);
    let document = Document::parse(text);
    (meaning(&document) == before).then_some(Formatted { document, is_changed: true })
}

/// The formatted document with nothing but its cases. Broken ones stay, and so do those after `0 0 0`.
pub fn without_notes(document: Document, limits: &Limits) -> Option<Formatted> {
    if document.is_refused() {
        return None;
    }
    let unread: Vec<&Case> = document.unread().iter().filter(|entry| entry.has_header_and_rows()).collect();
    let mut text = String::new();
    for case in document.cases() {
        write_case(&mut text, &document, case);
    }
    let has_terminator = document.terminator().is_some();
    let needs_terminator = !limits.one_case && (has_terminator || lacks_terminator(&document));
    if needs_terminator || !unread.is_empty() {
        text.extend([TERMINATOR, "\n"]);
    }
    for case in &unread {
        write_case(&mut text, &document, case);
    }
    let is_changed = text != document.text;
    let before = digest_of_cases(document.cases().iter().chain(unread));
    drop(document);
    let document = Document::parse(text);
    let after = digest_of_cases(document.cases().iter().chain(document.unread()));
    (after == before && document.notes.is_empty()).then_some(Formatted { document, is_changed })
}

/// A valid case in the judge's form, and a broken one as it is written.
fn write_case(text: &mut String, document: &Document, case: &Case) {
    if let Some(maze) = case.maze() {
        _ = write!(text, "{maze}"); // writing to a string cannot fail
        return;
    }
    let written = |span: Span| document.text[span].replace('\0', "");
    if let Some(header) = case.header() {
        let numbers = header.numbers().iter().map(|number| number.span).chain(header.extra);
        text.push_str(&numbers.map(written).collect::<Vec<_>>().join(" "));
        text.push('\n');
    }
    for row in case.rows() {
        text.push_str(&written(row.span));
        text.push('\n');
    }
}

fn can_be_formatted(document: &Document) -> bool {
    !document.is_refused() && !document.is_binary()
}

/// `None` if nothing changes.
fn formatted_text(document: &Document, limits: &Limits, wanted: &dyn Fn(LayoutIssue) -> bool) -> Option<String> {
    let mut text = String::new();
    let mut copied = None;
    visit(document, limits, wanted, &mut |span, replacement| {
        text.push_str(&document.text[copied.unwrap_or(0)..span.start()]);
        text.push_str(replacement);
        copied = Some(span.end());
    });
    text.push_str(&document.text[copied?..]);
    Some(text)
}

/// Calls `replace` with each place and its replacement, in the order of the text.
fn visit(
    document: &Document,
    limits: &Limits,
    wanted: &dyn Fn(LayoutIssue) -> bool,
    replace: &mut dyn FnMut(Span, &str),
) {
    if document.has_nuls {
        if wanted(LayoutIssue::Utf16) {
            let plain = Document::parse(document.text.replace('\0', ""));
            replace(Span::new(0, document.text.len()), &formatted_text(&plain, limits, wanted).unwrap_or(plain.text));
        }
    } else if limits.one_case && wanted(LayoutIssue::ExtraTerminator) && has_spare_terminator(document) {
        let mut shorter = Document::parse(apply(&document.text, &write::remove_terminator(document)));
        if let Some(text) = formatted_text(&shorter, limits, wanted) {
            shorter.text = text;
        }
        replace(Span::new(0, document.text.len()), &shorter.text);
    } else {
        layout::visit(document, |issue, span, replacement| {
            if wanted(issue) {
                replace(span, replacement);
            }
        });
        if !limits.one_case && wanted(LayoutIssue::MissingTerminator) && lacks_terminator(document) {
            let Edit { span, text } = write::terminator(document);
            // If the last line had no line end, it may have got one just now.
            replace(span, if wanted(LayoutIssue::FinalNewline) { text.trim_start() } else { &text });
        }
    }
}

/// A last line such as `0 0` is a terminator with a typo, and a second one would not fix it.
fn lacks_terminator(document: &Document) -> bool {
    let is_case = |last: &Case| last.row_count() > 0 || last.value(Field::Rows) != Some(0);
    document.terminator().is_none() && document.cases().last().is_some_and(is_case)
}

/// Whether there is a `0 0 0` that can be removed without changing which cases are read.
fn has_spare_terminator(document: &Document) -> bool {
    document.terminator().is_some() && document.unread().is_empty() && !write::terminator_keeps_a_case_off(document)
}

fn verified(document: &Document, edits: Vec<Edit>) -> Option<Vec<Edit>> {
    let is_safe = edits.is_empty() || meaning(document) == meaning(&Document::parse(apply(&document.text, &edits)));
    is_safe.then_some(edits)
}

/// A digest of what formatting must keep: the cases on both sides of the terminator, and the notes.
fn meaning(document: &Document) -> u64 {
    let mut hasher = DefaultHasher::new();
    digest_of_cases(document.cases()).hash(&mut hasher);
    digest_of_cases(document.unread()).hash(&mut hasher);
    let notes = document.notes.iter().flat_map(|&note| document.text[note].chars());
    for c in notes.filter(|&c| !c.is_whitespace() && c != '\0') {
        c.hash(&mut hasher);
    }
    hasher.finish()
}

fn digest_of_cases<'a>(cases: impl IntoIterator<Item = &'a Case>) -> u64 {
    let mut hasher = DefaultHasher::new();
    for case in cases {
        case.maze().hash(&mut hasher);
    }
    hasher.finish()
}
