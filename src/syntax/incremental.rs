//! Reading an edited text by reading only the part that has changed.
//!
//! A line of three plain numbers always starts a case. What is above it is read the same whatever is below, and the
//! other way round. So the one parser is given the text between the two such lines that enclose the change.

use std::ops::Range;

use super::Document;
use super::case::Case;
use super::chars::is_line_end;
use super::flaw::MAX_FLAWS;
use super::parser::{self, Parsed};
use super::span::Span;
use super::wrapping::Wrapping;

/// Texts are compared in blocks of this many bytes, which is many times quicker than byte by byte.
const BLOCK: usize = 256;

/// A document, and which of its cases are those of the document before the edit.
pub struct Edited {
    pub document: Document,
    /// This many cases at the start are unchanged.
    pub same_before: usize,
    /// This many cases at the end are unchanged, though they may have moved.
    pub same_after: usize,
}

impl Edited {
    fn read_whole(text: String) -> Self {
        Self { document: Document::parse(text), same_before: 0, same_after: 0 }
    }
}

impl Document {
    /// What [`Document::parse`] gives for `text`, and quickly if `text` is this document's with a small change.
    pub fn edited(self, text: String) -> Edited {
        let Some(part) = self.parse_changed_part(&text) else {
            // A large file leaves no room for two readings at once.
            drop(self);
            return Edited::read_whole(text);
        };
        let same_before = part.old_entries.start.min(self.case_count);
        let entries_after = self.entries.len() - part.old_entries.end;
        let cases_after = self.case_count.saturating_sub(part.old_entries.end);

        let spliced = self.splice(part, text.len());
        if !spliced.has_header() || spliced.flaw_count > MAX_FLAWS {
            // The data may now be inside a wrapping, or the file is refused. Either is decided for all of the text.
            return Edited::read_whole(text);
        }
        let document = Self::new(text, spliced);
        let has_new_terminator = document.case_count < document.entries.len() - entries_after;
        let same_after = if has_new_terminator { 0 } else { cases_after };
        Edited { document, same_before, same_after }
    }

    /// `None` if the change can alter how the rest is read.
    fn parse_changed_part(&self, text: &str) -> Option<Part> {
        if self.is_wrapped || self.has_nuls || self.is_refused() {
            return None;
        }
        let change = changed_span(&self.text, text);
        let is_boundary = |entry: &Case| has_plain_header(&self.text, entry);
        let above = &self.entries[..self.entries.partition_point(|entry| entry.title().end() < change.start())];
        let first = above.iter().rposition(is_boundary);
        let first_below = self.entries.partition_point(|entry| entry.span.start() <= change.end());
        let next = (first_below..self.entries.len()).find(|&index| is_boundary(&self.entries[index]));

        // The next header is read too, to see that it still is one.
        let start = first.map_or(0, |index| self.entries[index].span.start());
        let old_end = next.map_or(self.text.len(), |index| self.entries[index].title().end());
        let part_text = &text[start..old_end + text.len() - self.text.len()];
        if part_text.contains('\0') || part_text.contains("/*") || part_text.contains("*/") {
            return None;
        }
        let mut parsed = parser::parse(part_text, &Wrapping::default());
        if parsed.flaw_count > MAX_FLAWS {
            return None;
        }
        if let Some(next) = next {
            let header = Span::new(part_text.len() - self.entries[next].title().len(), part_text.len());
            let last = parsed.entries.pop().filter(|last| last.span == header)?;
            parsed.flaw_count -= last.flaws().len();
        }
        let old_entries = first.unwrap_or(0)..next.unwrap_or(self.entries.len());
        Some(Part { old_span: Span::new(start, old_end), old_entries, parsed })
    }

    /// This document's entries and notes, with the part's in place of those that it replaces.
    fn splice(self, part: Part, text_len: usize) -> Parsed {
        let Self { text: old_text, mut entries, mut notes, flaw_count, .. } = self;
        let Part { old_span, old_entries, parsed: mut new } = part;
        let notes_before = |offset| notes.partition_point(|note| note.start() < offset);
        let old_notes = notes_before(old_span.start())..notes_before(old_span.end());

        for span in spans(&mut new.entries, &mut new.notes) {
            *span = span.moved_to(old_span.start() + span.start());
        }
        for span in spans(&mut entries[old_entries.end..], &mut notes[old_notes.end..]) {
            *span = span.moved_to(span.start() + text_len - old_text.len());
        }
        let old_flaw_count: usize = entries[old_entries.clone()].iter().map(|entry| entry.flaws().len()).sum();
        entries.splice(old_entries, new.entries);
        notes.splice(old_notes, new.notes);
        Parsed { entries, notes, flaw_count: flaw_count - old_flaw_count + new.flaw_count }
    }
}

/// The part of a text that was read again.
struct Part {
    /// What it replaces in the old text.
    old_span: Span,
    /// The indices of the entries that it replaces.
    old_entries: Range<usize>,
    /// With spans that count from its own start.
    parsed: Parsed,
}

/// All that must change when entries and notes move.
fn spans<'a>(entries: &'a mut [Case], notes: &'a mut [Span]) -> impl Iterator<Item = &'a mut Span> {
    entries.iter_mut().map(|entry| &mut entry.span).chain(notes)
}

/// Whether an entry begins with a line of nothing but three numbers in ASCII, of which N and M are not 0.
fn has_plain_header(text: &str, entry: &Case) -> bool {
    let title = entry.title();
    let is_whole_line = text[..title.start()].ends_with(is_line_end) && text[title.end()..].starts_with(is_line_end);
    let mut numbers = text[title].split(' ');
    let is_digits = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    let is_size = |word: &str| is_digits(word) && !word.starts_with('0');
    is_whole_line
        && entry.header().is_some()
        && numbers.next().is_some_and(is_size)
        && numbers.next().is_some_and(is_size)
        && numbers.next().is_some_and(is_digits)
        && numbers.next().is_none()
}

/// The bytes of `old` that are left when what `new` has in common with it is taken off both ends.
fn changed_span(old: &str, new: &str) -> Span {
    let start = common_prefix_len(old.as_bytes(), new.as_bytes());
    let suffix_len = common_suffix_len(&old.as_bytes()[start..], &new.as_bytes()[start..]);
    Span::new(start, old.len() - suffix_len)
}

fn common_prefix_len(a: &[u8], b: &[u8]) -> usize {
    let blocks = a.chunks_exact(BLOCK).zip(b.chunks_exact(BLOCK));
    let len = BLOCK * blocks.take_while(|(a, b)| a == b).count();
    len + a[len..].iter().zip(&b[len..]).take_while(|(a, b)| a == b).count()
}

fn common_suffix_len(a: &[u8], b: &[u8]) -> usize {
    let blocks = a.rchunks_exact(BLOCK).zip(b.rchunks_exact(BLOCK));
    let len = BLOCK * blocks.take_while(|(a, b)| a == b).count();
    let bytes = a[..a.len() - len].iter().rev().zip(b[..b.len() - len].iter().rev());
    len + bytes.take_while(|(a, b)| a == b).count()
}
