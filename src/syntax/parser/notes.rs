//! Notes: all that is neither a header nor a row.

use std::mem;

use super::{LastLine, Parser};
use crate::maze::MAX_CELLS;
use crate::syntax::chars::{is_space, narrow};
use crate::syntax::lexer::Word;
use crate::syntax::row::Row;
use crate::syntax::span::Span;
use crate::syntax::{answers, paste};

/// A checkerboard row with fewer digits could be the start of a header, unless another stands next to it.
const UNMISTAKABLE_CHECKERS: usize = 4;

/// Notes with only spaces between them are one note.
pub fn push(text: &str, notes: &mut Vec<Span>, note: Span) {
    match notes.last_mut() {
        Some(last) if text[last.until(note)].chars().all(is_space) => *last = last.to(note),
        _ => notes.push(note),
    }
}

impl Parser<'_> {
    pub(super) fn push_note(&mut self, note: Span) {
        if !note.is_empty() {
            push(self.text, &mut self.parsed.notes, note);
        }
    }

    /// Reads a note from `first` to the end of its line, or to the data on that line.
    pub(super) fn read_note(&mut self, first: Word) {
        if self.is_possible_row(first) {
            self.possible_rows.push(Row { span: first.span, width: first.width });
        }
        let mut is_all_punctuation = true;
        let mut word = first;
        loop {
            if let Some(header) = self.header_in_note(first, word) {
                self.push_note(Span::new(word.span.start(), header.span().start()));
                self.close_case();
                self.open_case(header);
                self.advance_to(header.span().end());
                return;
            }
            is_all_punctuation &= paste::is_punctuation(&self.text[word.span]);
            self.push_note(word.span);
            self.advance();
            let Some(next) = self.word.filter(|next| !next.starts_line()) else { break };
            // In `"S.", ".D"` the punctuation only parts the rows. A `;` that begins a line comments it out.
            let is_commented_out = first.starts_line() && self.text[first.span].starts_with(';');
            if is_all_punctuation && !is_commented_out && self.is_next_row(next) {
                return;
            }
            word = next;
        }
        if first.starts_line() && !is_all_punctuation {
            self.last_line = LastLine::Prose;
        }
    }

    fn is_next_row(&self, word: Word) -> bool {
        let is_bare_row = word.is_all_cells() && self.width() == Some(word.width);
        self.needs_rows() && (is_bare_row || self.row_in_other_text(word).is_some())
    }

    /// Reads a line of the checkerboard of 0s and 1s that explains parity, if `word` begins one.
    pub(super) fn read_checkerboard(&mut self, word: Word) -> bool {
        // This is asked of every header, so most must be turned away at once.
        if !word.starts_line() || !self.text[word.span].starts_with(['0', '1', '０', '１']) {
            return false;
        }
        let checkers = self.checkers(self.line());
        let is_next_to_another =
            || self.last_line == LastLine::Checkerboard || self.checkers(self.next_line()) == checkers;
        let is_unmistakable = word.is_one_char && checkers >= UNMISTAKABLE_CHECKERS;
        if !is_unmistakable && (checkers == 0 || !is_next_to_another()) {
            return false;
        }
        self.read_note(word);
        if self.last_line == LastLine::Prose {
            self.last_line = LastLine::Checkerboard;
        }
        true
    }

    /// How many 0s and 1s in turn a line begins with, as `0 1 0` or `0101`. It is 0 if other digits are among them.
    fn checkers(&self, line: impl Iterator<Item = Word>) -> usize {
        let mut previous = None;
        let mut count = 0;
        for word in line.take_while(|word| word.digits == word.width) {
            // `10` is an everyday number, as in the header `10 10 1`.
            if word.width == 2 || (count > 0 && !word.is_one_char) {
                return 0;
            }
            for digit in self.text[word.span].chars().map(narrow) {
                if !matches!(digit, '0' | '1') || previous == Some(digit) {
                    return 0;
                }
                previous = Some(digit);
                count += 1;
            }
        }
        if count > 1 { count } else { 0 }
    }

    fn is_possible_row(&self, word: Word) -> bool {
        let written = &self.text[word.span];
        let is_plainly_a_note = written.starts_with("```") || answers::is_answer(written);
        let has_room = self.needs_rows() && self.possible_rows.len() <= MAX_CELLS;
        has_room && self.width() == Some(word.width) && self.is_alone(word) && !is_plainly_a_note
    }

    /// A case that is short of rows has no verdict anyway, and "unknown cell" helps more than "missing row".
    pub(super) fn adopt_possible_rows(&mut self) {
        let possible_rows = mem::take(&mut self.possible_rows);
        let Some(first) = possible_rows.first() else { return };
        if self.height().is_none_or(|height| self.rows.len() + possible_rows.len() > height) {
            return;
        }
        let earlier_count = self.parsed.notes.partition_point(|note| note.end() <= first.span.start());
        for note in self.parsed.notes.split_off(earlier_count) {
            match possible_rows.binary_search_by_key(&note, |row| row.span) {
                Ok(index) => self.rows.push(possible_rows[index]),
                Err(_) => self.parsed.notes.push(note),
            }
        }
        self.rows.sort_by_key(|row| row.span);
    }
}
