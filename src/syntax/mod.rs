//! Text to cases with byte spans. Reading never fails: what has no meaning becomes a [`Flaw`] or a note.

mod answers;
mod bom;
mod chars;
mod flaw;
mod header;
mod lexer;
mod parser;
mod row;
mod span;
mod wrapping;

use std::ops::Range;

pub use answers::WrittenAnswer;
pub use bom::Bom;
pub use chars::{is_line_end, is_space, narrow};
pub use flaw::{Flaw, MAX_FLAWS};
pub use header::{BadNumber, Field, Header, MAX_NUMBER, Number};
pub use lexer::line_break_tag;
pub use row::{Row, Symbol};
pub use span::Span;

use crate::maze::{Cell, Grid, Maze, Tile};
use wrapping::Wrapping;

/// A text and its reading.
#[derive(Debug)]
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
    case_count: usize,
}

/// A header and its rows. One of the two may be absent.
#[derive(Debug)]
pub struct Case {
    pub span: Span,
    pub header: Option<Header>,
    pub rows: Box<[Row]>,
    meaning: Result<Maze, Box<[Flaw]>>,
}

impl Document {
    /// The text must be shorter than 4 GiB, which the limit on files ensures.
    pub fn parse(text: String) -> Self {
        let mut reading = parser::read(&text, &Wrapping::default());
        let mut is_wrapped = false;
        if !reading.has_header() {
            let mut unwrapped = Wrapping::candidates(&text).into_iter().map(|wrapping| parser::read(&text, &wrapping));
            if let Some(inside) = unwrapped.find(parser::Reading::has_header) {
                (reading, is_wrapped) = (inside, true);
            }
        }
        let parser::Reading { entries, notes } = reading;
        let case_count = entries.iter().position(Case::is_terminator).unwrap_or(entries.len());
        let mut document = Self { text, entries, notes, answers: Vec::new(), is_wrapped, case_count };
        document.answers = answers::find(&document);
        document
    }

    /// Whether the text has too many errors to be read. Its one case then says so.
    pub fn is_refused(&self) -> bool {
        self.entries.first().is_some_and(|case| case.flaws() == [Flaw::TooManyErrors])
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

    /// The indices of the cases that overlap or touch `span`.
    pub fn cases_touching(&self, span: Span) -> Range<usize> {
        let first = self.cases().partition_point(|case| case.span.end() < span.start());
        first..self.cases().partition_point(|case| case.span.start() <= span.end())
    }

    /// The index of the case at `offset`, or else of the last one before it on its line.
    pub fn case_at(&self, offset: usize) -> Option<usize> {
        let line = self.lines_around(Span::at(offset));
        let on_line = self.cases_touching(line);
        on_line.clone().rfind(|&index| self.cases()[index].span.start() <= offset).or(on_line.min())
    }

    /// `span`, widened to whole lines without the last line end.
    fn lines_around(&self, span: Span) -> Span {
        let start = self.text[..span.start()].rfind(is_line_end).map_or(0, |at| at + 1);
        let end = self.text[span.end()..].find(is_line_end).map_or(self.text.len(), |at| span.end() + at);
        Span::new(start, end)
    }
}

impl Case {
    pub fn maze(&self) -> Option<&Maze> {
        self.meaning.as_ref().ok()
    }

    /// Why there is no maze. Never empty for a case without one.
    pub fn flaws(&self) -> &[Flaw] {
        self.meaning.as_ref().err().map_or(&[], |flaws| flaws)
    }

    pub fn is_terminator(&self) -> bool {
        self.header.as_ref().is_some_and(Header::is_terminator)
    }

    /// What stands for the case in a report: its header, or else its first row.
    pub fn title(&self) -> Span {
        self.header.as_ref().map_or_else(|| self.rows[0].span, Header::span)
    }

    pub fn number(&self, field: Field) -> Option<&Number> {
        self.header.as_ref()?.number(field)
    }

    pub fn value(&self, field: Field) -> Option<u32> {
        self.header.as_ref()?.value(field)
    }

    /// Every written cell, row by row.
    pub fn symbols<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Symbol> + 'a {
        self.rows.iter().flat_map(|row| row.symbols(text))
    }

    /// The cell under a cursor, which may also stand just after a row.
    pub fn cell_at(&self, text: &str, offset: usize) -> Option<(Cell, Symbol)> {
        let row = self.rows.iter().position(|row| row.span.touches(Span::at(offset)))?;
        let symbols = self.rows[row].symbols(text).zip(0..);
        let (symbol, column) = symbols.take_while(|(symbol, _)| symbol.span.start() <= offset).last()?;
        Some((Cell::new(row as u32, column), symbol))
    }

    /// The width that every row has, if there is one.
    pub fn common_width(&self) -> Option<u32> {
        row::common_width(&self.rows)
    }

    /// The grid that the rows make by themselves, whatever the header says.
    pub fn grid(&self, text: &str) -> Option<Grid> {
        if let Some(maze) = self.maze() {
            return Some(maze.grid.clone());
        }
        let tiles: Option<Vec<Tile>> = self.symbols(text).map(|symbol| symbol.tile()).collect();
        Grid::new(self.common_width()?, &tiles?)
    }
}

#[cfg(test)]
mod tests;
