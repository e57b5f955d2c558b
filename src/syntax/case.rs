//! A header with its rows, and what they mean.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::flaw::Flaw;
use super::header::{Field, Header, Number};
use super::row::{self, Row, Symbol};
use super::span::Span;
use crate::maze::{Cell, Grid, Maze, Tile};

/// A header and its rows. One of the two may be absent.
///
/// It is small, and cheap to clone and to move, because a file may have millions and each edit moves those below it.
/// What is asked of every case after every edit is kept here, outside the body.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub span: Span,
    body: Arc<Body>,
    maze_hash: u32,
    is_exact: bool,
    is_terminator: bool,
}

/// Its spans count from the start of the case, so it holds wherever the same text stands.
#[derive(Debug, PartialEq)]
struct Body {
    header: Option<Header>,
    rows: Box<[Row]>,
    meaning: Meaning,
}

type Meaning = Result<Maze, Box<[Flaw]>>;

impl Case {
    /// All spans are those in `text`.
    pub(super) fn new(text: &str, span: Span, header: Option<Header>, rows: &[Row], mut meaning: Meaning) -> Self {
        let relative = |inner: Span| inner.moved_to(inner.start() - span.start());
        if let Err(flaws) = &mut meaning {
            for flaw in flaws {
                *flaw = flaw.with_spans(relative);
            }
        }
        let maze = meaning.as_ref().ok();
        Self {
            span,
            maze_hash: FxBuildHasher.hash_one(maze) as u32,
            is_exact: maze.is_some_and(|maze| is_exact_form(&text[span], maze)),
            is_terminator: header.is_some_and(|header| header.is_terminator()),
            body: Arc::new(Body {
                header: header.map(|header| header.with_spans(relative)),
                rows: rows.iter().map(|&row| Row { span: relative(row.span), ..row }).collect(),
                meaning,
            }),
        }
    }

    /// The same case, where the same text stands at `span`.
    pub(super) fn at(&self, span: Span) -> Self {
        Self { span, ..self.clone() }
    }

    /// The same case in another text, where each of its parts is at the span that `moved` gives.
    pub(super) fn with_spans(&self, text: &str, moved: impl Fn(Span) -> Span) -> Self {
        let header = self.header().map(|header| header.with_spans(&moved));
        let rows: Vec<Row> = self.rows().map(|row| Row { span: moved(row.span), ..row }).collect();
        let meaning = match self.maze() {
            Some(maze) => Ok(maze.clone()),
            None => Err(self.flaws().map(|flaw| flaw.with_spans(&moved)).collect()),
        };
        Self::new(text, moved(self.span), header, &rows, meaning)
    }

    fn absolute(&self, inner: Span) -> Span {
        inner.moved_to(self.span.start() + inner.start())
    }

    pub fn maze(&self) -> Option<&Maze> {
        self.body.meaning.as_ref().ok()
    }

    /// Quicker than [`Self::maze`], for most cases are exact.
    pub fn has_maze(&self) -> bool {
        self.is_exact || self.maze().is_some()
    }

    /// Cases with the same maze have the same hash.
    pub fn maze_hash(&self) -> u32 {
        self.maze_hash
    }

    /// Whether it has a maze, and is written just as a judge writes it.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// Why there is no maze. A case without one has at least one flaw.
    pub fn flaws(&self) -> impl ExactSizeIterator<Item = Flaw> {
        let flaws: &[Flaw] = self.body.meaning.as_ref().err().map_or(&[], |flaws| flaws);
        flaws.iter().map(|flaw| flaw.with_spans(|span| self.absolute(span)))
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
        self.is_terminator
    }

    /// Whether it is surely meant as a case, and is not just some numbers or cells.
    pub fn has_header_and_rows(&self) -> bool {
        self.body.header.is_some() && self.row_count() > 0
    }

    /// What stands for the case in a report: its header, or else its first row.
    pub fn title(&self) -> Span {
        self.absolute(self.body.header.as_ref().map_or_else(|| self.body.rows[0].span, Header::span))
    }

    pub fn header(&self) -> Option<Header> {
        self.body.header.map(|header| header.with_spans(|span| self.absolute(span)))
    }

    pub fn number(&self, field: Field) -> Option<Number> {
        self.header()?.number(field)
    }

    /// The place of a number, or of the title if the number is not written.
    pub fn span_of(&self, field: Field) -> Span {
        self.number(field).map_or_else(|| self.title(), |number| number.span)
    }

    pub fn value(&self, field: Field) -> Option<u32> {
        self.body.header.as_ref()?.value(field)
    }

    pub fn row_count(&self) -> usize {
        self.body.rows.len()
    }

    pub fn row(&self, index: usize) -> Row {
        let row = self.body.rows[index];
        Row { span: self.absolute(row.span), ..row }
    }

    pub fn last_row(&self) -> Option<Row> {
        self.rows().next_back()
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Row> + ExactSizeIterator + Clone {
        (0..self.row_count()).map(|index| self.row(index))
    }

    /// The indices of the rows that overlap or touch `span`.
    pub fn rows_touching(&self, span: Span) -> Range<usize> {
        let first = self.body.rows.partition_point(|row| self.absolute(row.span).end() < span.start());
        first..self.body.rows.partition_point(|row| self.absolute(row.span).start() <= span.end())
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
        row::common_width(&self.body.rows)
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

/// Whether the text that a maze was read from is what the judge would write for it.
fn is_exact_form(written: &str, maze: &Maze) -> bool {
    let grid = &maze.grid;
    let digits = |number: u32| number.checked_ilog10().unwrap_or(0) as usize + 1;
    let header_len = digits(grid.rows()) + 1 + digits(grid.columns()) + 1 + digits(maze.steps);
    let rows_len = grid.rows() as usize * (1 + grid.columns() as usize);
    if written.len() != header_len + rows_len {
        return false;
    }
    // With no byte to spare, it is enough that each is of the right kind.
    let (header, rows) = written.as_bytes().split_at(header_len);
    header.iter().all(|byte| matches!(byte, b'0'..=b'9' | b' '))
        && rows.first() == Some(&b'\n')
        && rows.iter().all(|byte| matches!(byte, b'\n' | b'.' | b'X' | b'S' | b'D'))
}
