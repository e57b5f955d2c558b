//! A header with its rows, and what they mean.

use std::ops::Range;

use super::flaw::Flaw;
use super::header::{Field, Header, Number};
use super::row::{self, Row, Symbol};
use super::span::Span;
use crate::maze::{Cell, Grid, Maze, Tile};

/// A header and its rows. One of the two may be absent.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub span: Span,
    pub header: Option<Header>,
    pub rows: Box<[Row]>,
    meaning: Result<Maze, Box<[Flaw]>>,
}

impl Case {
    pub(super) fn new(span: Span, header: Option<Header>, rows: &[Row], meaning: Result<Maze, Box<[Flaw]>>) -> Self {
        Self { span, header, rows: rows.into(), meaning }
    }

    pub(super) fn move_spans(&mut self, moved: impl Fn(Span) -> Span) {
        self.span = moved(self.span);
        self.header = self.header.map(|header| header.with_spans(&moved));
        for row in &mut self.rows {
            row.span = moved(row.span);
        }
        if let Err(flaws) = &mut self.meaning {
            for flaw in flaws {
                *flaw = flaw.with_spans(&moved);
            }
        }
    }

    pub fn maze(&self) -> Option<&Maze> {
        self.meaning.as_ref().ok()
    }

    /// Why there is no maze. A case without one has at least one flaw.
    pub fn flaws(&self) -> impl ExactSizeIterator<Item = Flaw> {
        let flaws: &[Flaw] = self.meaning.as_ref().err().map_or(&[], |flaws| flaws);
        flaws.iter().copied()
    }

    /// The flaw, if there is exactly one.
    pub(super) fn sole_flaw(&self) -> Option<Flaw> {
        let mut flaws = self.flaws();
        if flaws.len() == 1 { flaws.next() } else { None }
    }

    /// Whether all that is wrong with the case is that its end has not been typed yet.
    pub fn is_unfinished(&self) -> bool {
        match self.sole_flaw() {
            Some(Flaw::MissingRows) => true,
            Some(Flaw::MissingNumber) => self.row_count() == 0,
            Some(Flaw::RowWidth(index)) => {
                index + 1 == self.row_count() && Some(self.row(index).width) < self.value(Field::Columns)
            }
            _ => false,
        }
    }

    pub fn is_terminator(&self) -> bool {
        self.header.as_ref().is_some_and(Header::is_terminator)
    }

    /// Whether it is surely meant as a case, and is not just some numbers or cells.
    pub fn has_header_and_rows(&self) -> bool {
        self.header.is_some() && self.row_count() > 0
    }

    /// What stands for the case in a report: its header, or else its first row.
    pub fn title(&self) -> Span {
        self.header().map_or_else(|| self.row(0).span, |header| header.span())
    }

    pub fn header(&self) -> Option<Header> {
        self.header
    }

    pub fn number(&self, field: Field) -> Option<Number> {
        self.header()?.number(field)
    }

    /// The place of a number, or of the title if the number is not written.
    pub fn span_of(&self, field: Field) -> Span {
        self.number(field).map_or_else(|| self.title(), |number| number.span)
    }

    pub fn value(&self, field: Field) -> Option<u32> {
        self.header.as_ref()?.value(field)
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    pub fn row(&self, index: usize) -> Row {
        self.rows[index]
    }

    pub fn last_row(&self) -> Option<Row> {
        self.rows().next_back()
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Row> + ExactSizeIterator + Clone {
        (0..self.row_count()).map(|index| self.row(index))
    }

    /// The indices of the rows that overlap or touch `span`.
    pub fn rows_touching(&self, span: Span) -> Range<usize> {
        let first = self.rows.partition_point(|row| row.span.end() < span.start());
        first..self.rows.partition_point(|row| row.span.start() <= span.end())
    }

    /// Every written cell, row by row.
    pub fn symbols<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Symbol> + 'a {
        self.rows().flat_map(|row| row.symbols(text))
    }

    /// The cell under a cursor, which may also stand just after a row.
    pub fn cell_at(&self, text: &str, offset: usize) -> Option<(Cell, Symbol)> {
        let row = self.rows_touching(Span::at(offset)).next()?;
        let symbols = self.row(row).symbols(text).zip(0..);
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
        let tiles: Option<Vec<Tile>> = self.symbols(text).map(Symbol::tile).collect();
        Grid::new(self.common_width()?, &tiles?)
    }
}
