//! Text to cases with byte spans. Reading never fails: what has no meaning becomes a [`Flaw`] or a note.

mod answers;
mod bom;
mod case;
mod chars;
mod exact;
mod flaw;
mod grids;
mod header;
mod incremental;
mod lexer;
mod nuls;
mod parser;
mod paste;
mod place;
mod row;
mod span;
mod wrapping;

use std::ops::Range;

pub use answers::WrittenAnswer;
pub use bom::Bom;
pub use case::Case;
pub use chars::{BYTE_ORDER_MARK, ELLIPSIS, is_comma, is_line_end, is_space, narrow};
pub use flaw::{Flaw, MAX_FLAWS};
pub use header::{Field, MAX_NUMBER, Number, NumberError};
pub use lexer::line_break_tag;
pub use place::place;
pub use row::{Row, Symbol};
pub use span::Span;

use parser::Parsed;
use wrapping::Wrapping;

use crate::maze::Tile;

/// A text, and what was read from it.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    pub text: String,
    /// Everything with a header or rows, in order: the cases, then `0 0 0` and what follows it.
    pub entries: Vec<Case>,
    /// Comments and other text that is not data, in order.
    pub notes: Vec<Span>,
    /// The answers written beside cases, in the order of the cases.
    pub answers: Vec<WrittenAnswer>,
    /// Whether the data lies inside comments or behind a prefix.
    pub is_wrapped: bool,
    /// Whether the text holds NULs, which reading skips.
    pub has_nuls: bool,
    case_count: usize,
    flaw_count: usize,
}

impl Document {
    /// The text must be shorter than 4 GiB, which the limit on files ensures.
    pub fn parse(text: String) -> Self {
        if text.contains('\0') {
            return Self::parse_between_nuls(text);
        }
        let plain = parser::parse(&text, &Wrapping::default());
        if !plain.has_header()
            && let Some(wrapped) = parse_wrapped(&text, &plain)
        {
            return Self { is_wrapped: true, ..Self::new(text, wrapped) };
        }
        Self::new(text, plain)
    }

    fn new(text: String, Parsed { entries, notes, flaw_count }: Parsed) -> Self {
        let case_count = entries.iter().position(Case::is_terminator).unwrap_or(entries.len());
        let answers = answers::find(&text, &entries, case_count, &notes);
        Self { text, entries, notes, answers, is_wrapped: false, has_nuls: false, case_count, flaw_count }
    }

    /// Reads the text without its NULs, and moves every span back to where it is with them.
    fn parse_between_nuls(text: String) -> Self {
        let mut document = Self::parse(text.replace('\0', ""));
        let nuls = nuls::Nuls::of(&text);
        for entry in &mut document.entries {
            *entry = entry.with_spans(&text, |span| nuls.restore(span));
        }
        for note in &mut document.notes {
            *note = nuls.restore(*note);
        }
        for answer in &mut document.answers {
            answer.span = nuls.restore(answer.span);
        }
        Self { text, has_nuls: true, ..document }
    }

    /// Whether the text is surely meant for this problem, even if its cases are broken. Other problems have grids too.
    pub fn has_grid(&self) -> bool {
        self.entries.iter().any(|entry| {
            let has = |tile| entry.rows().any(|row| row.holds(&self.text, tile));
            let signs = [
                entry.header().is_some_and(|header| header.numbers().len() == Field::ALL.len()),
                entry.symbols(&self.text).all(|symbol| symbol.tile().is_some()),
                has(Tile::Start),
                has(Tile::Door),
            ];
            // One typo takes away one sign. Words have `s` and `d` too, but no open cells or walls.
            entry.has_maze()
                || (signs.iter().filter(|&&sign| !sign).count() <= 1 && (has(Tile::Open) || has(Tile::Wall)))
        })
    }

    /// Whether the text has too many errors to be read. Its one case then says so.
    pub fn is_refused(&self) -> bool {
        self.flaw_count > MAX_FLAWS
    }

    /// Whether the text has NULs that cannot be taken out without harm.
    pub fn is_binary(&self) -> bool {
        self.has_nuls && !nuls::is_ascii_in_utf16(&self.text)
    }

    /// What a judge reads: the entries before the terminator.
    pub fn cases(&self) -> &[Case] {
        &self.entries[..self.case_count]
    }

    pub fn terminator(&self) -> Option<&Case> {
        self.entries.get(self.case_count)
    }

    /// The entries after the terminator.
    pub fn unread(&self) -> &[Case] {
        self.entries.get(self.case_count + 1..).unwrap_or_default()
    }

    pub fn notes_before_terminator(&self) -> &[Span] {
        let end = self.terminator().map_or(usize::MAX, |terminator| terminator.span.end());
        &self.notes[..self.notes.partition_point(|note| note.start() < end)]
    }

    pub fn notes_after_terminator(&self) -> &[Span] {
        &self.notes[self.notes_before_terminator().len()..]
    }

    /// The last entry, if it is a case that is still being typed or a `0 0 0` with a typo.
    pub fn unfinished_end(&self) -> Option<&Case> {
        if self.terminator().is_some() {
            return None;
        }
        let last = self.cases().last()?;
        let is_typo = last.row_count() == 0 && matches!(last.sole_flaw(), Some(Flaw::ZeroSize | Flaw::ExtraNumber));
        (last.is_unfinished() || is_typo).then_some(last)
    }

    /// The indices of the cases that overlap or touch `span`.
    pub fn cases_touching(&self, span: Span) -> Range<usize> {
        let first = self.cases().partition_point(|case| case.span.end() < span.start());
        first..self.cases().partition_point(|case| case.span.start() <= span.end())
    }

    /// The index of the case at `offset`, or else of the last one before it on its line, or else of the first after it.
    pub fn case_at(&self, offset: usize) -> Option<usize> {
        let on_line = self.cases_touching(self.line_at(offset));
        on_line.clone().rfind(|&index| self.cases()[index].span.start() <= offset).or(on_line.min())
    }

    /// The line that holds `offset`, without its line end.
    fn line_at(&self, offset: usize) -> Span {
        let start = self.text[..offset].rfind(is_line_end).map_or(0, |at| at + 1);
        let end = self.text[offset..].find(is_line_end).map_or(self.text.len(), |at| offset + at);
        Span::new(start, end)
    }
}

/// Looks through the first wrapping that hides a header with rows, or else the first that hides any header.
fn parse_wrapped(text: &str, plain: &Parsed) -> Option<Parsed> {
    let plain_end = plain.entries.first().filter(|_| plain.entries.iter().all(Case::is_terminator)).map(|end| end.span);
    let mut fallback = None;
    for wrapping in Wrapping::candidates(text) {
        let parsed = parser::parse(text, &wrapping);
        // A file whose own `0 0 0` is outside the comment is not inside one: its cases are commented out.
        let end = parsed.entries.iter().find(|entry| entry.is_terminator()).map(|end| end.span);
        if end.is_some() && end == plain_end && !wrapping.is_quotation() {
            continue;
        }
        if parsed.entries.iter().any(Case::has_header_and_rows) {
            return Some(parsed);
        }
        if fallback.is_none() && parsed.has_header() {
            fallback = Some(parsed);
        }
    }
    fallback
}

#[cfg(test)]
mod tests;
