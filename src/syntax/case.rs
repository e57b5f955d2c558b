//! A header with its rows, and what they mean.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::exact;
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
    form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    /// Exact, with an N, M and T that each fit in a byte. Fetching them from each body would slow an edit by a third.
    ExactAndSmall([u8; 3]),
    Exact,
    Terminator,
    Other,
}

/// Its spans count from the start of the case, so it is valid wherever the same text is.
#[derive(Debug, PartialEq)]
enum Body {
    /// Nearly every case is in the judge's form, and needs no spans of its own.
    Exact(Maze),
    AsWritten(Box<Written>),
}

#[derive(Debug, PartialEq)]
struct Written {
    header: Option<Header>,
    rows: Box<[Row]>,
    meaning: Meaning,
}

type Meaning = Result<Maze, Box<[Flaw]>>;

impl Case {
    /// All spans are those in `text`.
    pub(super) fn new(text: &str, span: Span, header: Option<Header>, rows: &[Row], meaning: Meaning) -> Self {
        let meaning = match meaning {
            Ok(maze) if exact::is_exact(&text[span], &maze) => return Self::exact(span, maze),
            other => other,
        };
        let maze_hash = meaning.as_ref().map_or(0, hash);
        let relative = |inner: Span| inner.moved_to(inner.start() - span.start());
        let body = Body::AsWritten(Box::new(Written {
            header: header.map(|header| header.with_spans(relative)),
            rows: rows.iter().map(|&row| Row { span: relative(row.span), ..row }).collect(),
            meaning: meaning.map_err(|flaws| flaws.iter().map(|flaw| flaw.with_spans(relative)).collect()),
        }));
        let form = if header.as_ref().is_some_and(Header::is_terminator) { Form::Terminator } else { Form::Other };
        Self { span, body: Arc::new(body), maze_hash, form }
    }

    /// The text at `span` must be what the judge would write for the maze.
    pub(super) fn exact(span: Span, maze: Maze) -> Self {
        let form = match exact::values(&maze).map(u8::try_from) {
            [Ok(rows), Ok(columns), Ok(steps)] => Form::ExactAndSmall([rows, columns, steps]),
            _ => Form::Exact,
        };
        Self { span, maze_hash: hash(&maze), body: Arc::new(Body::Exact(maze)), form }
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
        match &*self.body {
            Body::Exact(maze) => Some(maze),
            Body::AsWritten(written) => written.meaning.as_ref().ok(),
        }
    }

    /// Quicker than [`Self::maze`], because most cases are exact.
    pub fn has_maze(&self) -> bool {
        self.is_exact() || self.maze().is_some()
    }

    /// Cases with the same maze have the same hash.
    pub fn maze_hash(&self) -> u32 {
        self.maze_hash
    }

    /// Whether it has a maze, and is written just as a judge writes it.
    pub fn is_exact(&self) -> bool {
        matches!(self.form, Form::ExactAndSmall(_) | Form::Exact)
    }

    /// Why there is no maze. A case without one has at least one flaw.
    pub fn flaws(&self) -> impl ExactSizeIterator<Item = Flaw> {
        let flaws: &[Flaw] = match &*self.body {
            Body::Exact(_) => &[],
            Body::AsWritten(written) => written.meaning.as_ref().err().map_or(&[], |flaws| flaws),
        };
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
        matches!(self.form, Form::Terminator)
    }

    /// Whether it is surely meant as a case, and is not just some numbers or cells.
    pub fn has_header_and_rows(&self) -> bool {
        self.header().is_some() && self.row_count() > 0
    }

    /// What stands for the case in a report: its header, or else its first row.
    pub fn title(&self) -> Span {
        self.header().map_or_else(|| self.row(0).span, |header| header.span())
    }

    pub fn header(&self) -> Option<Header> {
        let header = match &*self.body {
            Body::Exact(maze) => exact::header(maze),
            Body::AsWritten(written) => written.header?,
        };
        Some(header.with_spans(|span| self.absolute(span)))
    }

    pub fn number(&self, field: Field) -> Option<Number> {
        self.header()?.number(field)
    }

    /// The place of a number, or of the title if the number is not written.
    pub fn span_of(&self, field: Field) -> Span {
        self.number(field).map_or_else(|| self.title(), |number| number.span)
    }

    #[inline]
    pub fn value(&self, field: Field) -> Option<u32> {
        if let Form::ExactAndSmall(values) = self.form {
            return Some(values[field as usize].into());
        }
        match &*self.body {
            Body::Exact(maze) => Some(exact::values(maze)[field as usize]),
            Body::AsWritten(written) => written.header.as_ref()?.value(field),
        }
    }

    pub fn row_count(&self) -> usize {
        match &*self.body {
            Body::Exact(maze) => maze.grid.rows() as usize,
            Body::AsWritten(written) => written.rows.len(),
        }
    }

    pub fn row(&self, index: usize) -> Row {
        let row = match &*self.body {
            Body::Exact(maze) => exact::row(maze, index),
            Body::AsWritten(written) => written.rows[index],
        };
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
        let first = self.count_rows_while(|row| row.end() < span.start());
        first..self.count_rows_while(|row| row.start() <= span.end())
    }

    /// A binary search for the first row whose span fails a test that all above it pass.
    fn count_rows_while(&self, passes: impl Fn(Span) -> bool) -> usize {
        let mut unknown = 0..self.row_count();
        while !unknown.is_empty() {
            let middle = unknown.start.midpoint(unknown.end);
            if passes(self.row(middle).span) {
                unknown.start = middle + 1;
            } else {
                unknown.end = middle;
            }
        }
        unknown.start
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
        match &*self.body {
            Body::Exact(maze) => Some(maze.grid.columns()),
            Body::AsWritten(written) => row::common_width(&written.rows),
        }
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

fn hash(maze: &Maze) -> u32 {
    FxBuildHasher.hash_one(maze) as u32
}
