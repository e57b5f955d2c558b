//! Rows. While a case still needs rows, many words count as one. After that, few do.

use std::iter;

use super::{LastLine, Parser};
use crate::maze::Tile;
use crate::syntax::header::Field;
use crate::syntax::lexer::{Gap, Word};
use crate::syntax::row::Row;
use crate::syntax::span::Span;
use crate::syntax::{answers, paste};

/// Words that make one row.
#[derive(Clone, Copy)]
struct RowWords {
    row: Row,
    count: usize,
}

impl RowWords {
    fn of(word: Word) -> Self {
        Self { row: Row { span: word.span, width: word.width }, count: 1 }
    }

    fn push(&mut self, word: Word) {
        self.row.span = self.row.span.to(word.span);
        self.row.width += word.width;
        self.count += 1;
    }
}

impl Parser<'_> {
    /// Reads the row that begins with `word` or inside it, if one does.
    pub(super) fn read_row(&mut self, word: Word) -> bool {
        let found = if !self.needs_rows() {
            self.surplus_row(word)
        } else if word.is_all_cells() && !word.is_one_char && self.width() == Some(word.width) {
            // Nearly every row is like this, and needs no look ahead.
            Some(RowWords::of(word))
        } else if let Some(row) = self.row_in_other_text(word) {
            self.push_note(Span::new(word.span.start(), row.span.start()));
            self.push_row(row);
            self.advance_to(row.span.end());
            return true;
        } else {
            self.owed_row(word)
        };
        let Some(RowWords { row, count }) = found else { return false };
        self.push_row(row);
        for _ in 0..count {
            self.advance();
        }
        true
    }

    fn push_row(&mut self, row: Row) {
        self.rows.push(row);
        self.last_line = LastLine::Data;
    }

    /// Exactly M cells that touch punctuation, or as the last row a label: `"S..",` or `..DOutput`.
    pub(super) fn row_in_other_text(&self, word: Word) -> Option<Row> {
        let width = self.width().filter(|_| !word.is_all_cells())?;
        let span = paste::row_in(self.text, word.span, width)?;
        let rest = &self.text[span.end()..word.span.end()];
        let touches_label = rest.starts_with(|c: char| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER);
        let is_last = self.height() == Some(self.rows.len() + 1);
        // `Sample` and `Door` begin with a cell, and are words all the same.
        let is_one_word = touches_label && width == 1;
        if is_one_word || (touches_label && !is_last) {
            return None;
        }
        Some(Row { span, width })
    }

    fn owed_row(&self, word: Word) -> Option<RowWords> {
        if let Some(words) = self.row_in_pieces(word).or_else(|| self.spaced_row(word)) {
            return Some(words);
        }
        let is_answer = answers::is_answer(self.text[word.span].trim_end_matches('.'));
        let is_half_cells = word.cells * 2 >= word.width && !is_answer;
        let is_m_digits = word.digits == word.width && self.width() == Some(word.width) && self.is_alone(word);
        let is_row = (is_half_cells && !self.is_variable(word, self.lexer.clone().next())) || is_m_digits;
        is_row.then(|| RowWords::of(word))
    }

    /// A row that no header asks for. It is one too many, or part of a grid that has lost its header.
    fn surplus_row(&self, word: Word) -> Option<RowWords> {
        if !word.is_all_cells() {
            return None;
        }
        let words = self.spaced_row(word).unwrap_or(RowWords::of(word));
        let row = words.row;
        let fits = self.width() == Some(row.width) || self.rows.last().is_some_and(|last| last.width == row.width);
        let is_unlike_prose = self.is_unlike_prose(row.span);
        let next = self.line().nth(words.count).filter(|next| !next.is_all_cells());
        if let Some(next) = next {
            let is_code = paste::is_operator(&self.text[next.span]);
            // In a file on one line, a note would swallow the headers after it.
            let may_be_header = !word.starts_line() && self.number(next).is_some();
            if is_code || !(fits || is_unlike_prose || may_be_header) {
                return None;
            }
        }
        let is_amid_prose = self.last_line != LastLine::Data && !(fits && is_unlike_prose);
        if is_amid_prose && !self.begins_grid(words) {
            return None;
        }
        Some(words)
    }

    /// Whether a row is a whole grid, or has another row next to it.
    fn begins_grid(&self, words: RowWords) -> bool {
        let is_whole = words.row.holds(self.text, Tile::Start) && words.row.holds(self.text, Tile::Door);
        let has_row_beside = self.line().nth(words.count).is_some_and(Word::is_all_cells);
        let has_row_below = || {
            let mut below = self.next_line();
            below.next().is_some_and(|first| first.is_all_cells() && !self.is_variable(first, below.next()))
        };
        is_whole || has_row_beside || has_row_below()
    }

    /// Whether cells are unlike a name such as `sx`, a single letter, and the `...` of prose.
    pub(super) fn is_unlike_prose(&self, cells: Span) -> bool {
        let written = &self.text[cells];
        written.chars().count() > 1 && written != "..." && !written.contains(char::is_lowercase)
    }

    /// Whether a word that could be a row is a variable of a program, to judge by the word after it.
    pub(super) fn is_variable(&self, word: Word, next: Option<Word>) -> bool {
        self.text[word.span].contains(char::is_lowercase)
            && next.is_some_and(|next| !next.starts_line() && paste::is_operator(&self.text[next.span]))
    }

    /// The words after the current one that only spaces part from it.
    fn words_beside(&self) -> impl Iterator<Item = Word> {
        self.lexer.clone().take_while(|word| word.gap == Gap::Space)
    }

    /// A whole line of cells that has the right width once its spaces are gone, such as `S. .D`.
    fn row_in_pieces(&self, first: Word) -> Option<RowWords> {
        let width = self.width()?;
        if !first.starts_line() || !first.is_all_cells() || first.width >= width {
            return None;
        }
        let mut words = RowWords::of(first);
        for word in self.words_beside().take_while(|word| word.is_all_cells()) {
            words.push(word);
        }
        (words.row.width == width).then_some(words)
    }

    /// Single characters with spaces between them, such as `S . # D`.
    fn spaced_row(&self, first: Word) -> Option<RowWords> {
        let is_header = || first.digits > 0 && self.numbers_ahead() >= Field::ALL.len();
        if !first.is_one_char || self.width() == Some(1) || is_header() {
            return None;
        }
        // Unknown cells belong to the row only while it is short: after that they begin a note or a header.
        let room = if first.starts_line() && self.needs_rows() { self.width().unwrap_or(0) } else { 0 };
        let mut words = RowWords { row: Row { span: first.span, width: 0 }, count: 0 };
        let mut cells = 0;
        for word in iter::once(first).chain(self.words_beside()) {
            if !word.is_one_char || (!word.is_all_cells() && words.row.width >= room) {
                break;
            }
            words.push(word);
            cells += word.cells;
        }
        (words.count > 1 && cells * 2 >= words.row.width).then_some(words)
    }
}
