//! Words to headers, rows and notes, by the rules in docs/format.md.
//!
//! This file keeps the open case. Its children each decide whether the next words are of their kind, and read them.

mod exact_cases;
mod headers;
mod notes;
mod rows;

use std::mem;

use rustc_hash::FxHashMap;

use super::case::Case;
use super::flaw::{self, Flaw, MAX_FLAWS};
use super::grids;
use super::header::{Field, Header, Number, NumberError};
use super::lexer::{Lexer, Word};
use super::row::Row;
use super::span::Span;
use super::wrapping::Wrapping;
use crate::maze::Tile;

/// A case of at most this many bytes takes up to twenty times that in memory, and is likely to recur in a large file.
const SHORT_CASE_LEN: usize = 17;

/// Short cases are remembered only after this many entries. Until then, the memory saved is not worth the time.
const MANY_ENTRIES: usize = 100_000;

/// The most short cases that are remembered. The table must stay small in a file where none recurs.
const MAX_SHORT_CASES: usize = 100_000;

#[derive(Default)]
pub struct Parsed {
    pub entries: Vec<Case>,
    pub notes: Vec<Span>,
    /// Reading stops once this is over [`MAX_FLAWS`].
    pub flaw_count: usize,
}

impl Parsed {
    /// Whether there is a header other than `0 0 0` and the lines of a picture of 0s and 1s. No case is that small.
    pub fn has_header(&self) -> bool {
        let is_binary_digit = |number: &Number| matches!(number.value, Ok(0 | 1));
        let is_real = |header: Header| !header.numbers().iter().all(is_binary_digit);
        self.entries
            .iter()
            .any(|entry| entry.is_exact() || entry.has_header_and_rows() || entry.header().is_some_and(is_real))
    }
}

pub fn parse(text: &str, wrapping: &Wrapping) -> Parsed {
    let mut parser = Parser::new(text, Lexer::new(text, wrapping));
    while let Some(word) = parser.word
        && parser.parsed.flaw_count <= MAX_FLAWS
    {
        parser.read_from(word);
    }
    parser.finish()
}

/// What the last line that had any words began with.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LastLine {
    Data,
    Prose,
    Checkerboard,
}

struct Parser<'a> {
    text: &'a str,
    lexer: Lexer<'a>,
    /// The word to be read next.
    word: Option<Word>,
    last_line: LastLine,
    /// The header of the open case.
    header: Option<Header>,
    /// The rows since that header.
    rows: Vec<Row>,
    /// Notes of the open case that have the width of a row, such as `###`.
    possible_rows: Vec<Row>,
    /// Room for a grid's tiles, kept so that each case need not allocate its own.
    tiles: Vec<Tile>,
    /// Short cases by their text, so that a repeated one shares the memory of the first.
    short_cases: FxHashMap<&'a str, Case>,
    parsed: Parsed,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, lexer: Lexer<'a>) -> Self {
        let mut parser = Self {
            text,
            lexer,
            word: None,
            last_line: LastLine::Data,
            header: None,
            rows: Vec::new(),
            possible_rows: Vec::new(),
            tiles: Vec::new(),
            short_cases: FxHashMap::default(),
            parsed: Parsed::default(),
        };
        parser.advance();
        parser
    }

    /// Reads one row, one header, one note or some whole cases, which begin with `word`.
    fn read_from(&mut self, word: Word) {
        if self.read_row(word) || self.read_checkerboard(word) || self.read_exact_cases(word) || self.read_header(word)
        {
            return;
        }
        self.read_note(word);
    }

    fn finish(mut self) -> Parsed {
        self.close_case();
        if self.parsed.flaw_count > MAX_FLAWS
            && let Some(last) = self.parsed.entries.last()
        {
            let rows: Vec<Row> = last.rows().collect();
            let refusal = Case::new(self.text, last.span, last.header(), &rows, Err([Flaw::TooManyErrors].into()));
            return Parsed { entries: vec![refusal], notes: Vec::new(), ..self.parsed };
        }
        self.parsed.entries.shrink_to_fit();
        self.parsed
    }

    fn advance(&mut self) {
        self.word = self.lexer.next_word(|comment| notes::push(self.text, &mut self.parsed.notes, comment));
    }

    /// Goes on from `offset`, which may be inside a word.
    fn advance_to(&mut self, offset: usize) {
        self.lexer.cut_at(offset);
        self.advance();
    }

    /// The current word and those after it on its line.
    fn line(&self) -> impl Iterator<Item = Word> {
        self.word.into_iter().chain(self.lexer.clone().take_while(|word| !word.starts_line()))
    }

    /// The first word of the next line that has one, and those after it on that line.
    fn next_line(&self) -> impl Iterator<Item = Word> {
        let mut below = self.lexer.clone();
        let first = below.find(|word| word.starts_line());
        first.into_iter().chain(below.take_while(|word| !word.starts_line()))
    }

    fn is_alone(&self, word: Word) -> bool {
        word.starts_line() && self.line().nth(1).is_none()
    }

    /// The word as a number, even one that a header may not have, such as `-1`.
    fn number(&self, word: Word) -> Option<Number> {
        if word.digits == 0 {
            return None;
        }
        Number::read(self.text, word.span).filter(|number| number.value != Err(NumberError::Malformed))
    }

    /// How many numbers begin the rest of the line, counted up to one more than a header has.
    fn numbers_ahead(&self) -> usize {
        self.line().map_while(|word| self.number(word)).take(Field::ALL.len() + 1).count()
    }

    /// N, if the header gives a usable one.
    fn height(&self) -> Option<usize> {
        let header = self.header.as_ref()?;
        let height = header.value(Field::Rows)?;
        let is_usable = (height > 0 && header.numbers().len() > 1) || header.is_terminator();
        is_usable.then_some(height as usize)
    }

    fn width(&self) -> Option<u32> {
        self.header.as_ref()?.value(Field::Columns)
    }

    fn needs_rows(&self) -> bool {
        self.header.is_some() && self.height().is_none_or(|height| self.rows.len() < height)
    }

    fn open_case(&mut self, header: Header) {
        self.header = Some(header);
        self.last_line = LastLine::Data;
    }

    fn close_case(&mut self) {
        self.adopt_possible_rows();
        let own_count = match (&self.header, self.height()) {
            (None, _) | (_, Some(0)) => 0,
            (Some(_), Some(height)) => grids::rows_of_header(self.text, &self.rows, height),
            (Some(_), None) => self.rows.len(),
        };
        let mut rows = mem::take(&mut self.rows);
        let (own, others) = rows.split_at(own_count);
        if let Some(header) = self.header.take() {
            let span = own.last().map_or(header.span(), |last| header.span().to(last.span));
            self.push_case(span, Some(header), own);
        }
        for grid in grids::split(self.text, others) {
            self.push_case(grid[0].span.to(grid[grid.len() - 1].span), None, grid);
        }
        // The next case takes over the allocation.
        rows.clear();
        self.rows = rows;
    }

    fn push_case(&mut self, span: Span, header: Option<Header>, rows: &[Row]) {
        if self.parsed.flaw_count > MAX_FLAWS {
            return;
        }
        let case = self.repeated_case(span, header, rows).unwrap_or_else(|| self.new_case(span, header, rows));
        self.parsed.flaw_count += case.flaws().len();
        self.parsed.entries.push(case);
    }

    fn repeated_case(&self, span: Span, header: Option<Header>, rows: &[Row]) -> Option<Case> {
        let case = self.short_case(span)?;
        // What stands around a text can change where its words are taken to begin and end.
        (case.header() == header && case.rows().eq(rows.iter().copied())).then_some(case)
    }

    fn new_case(&mut self, span: Span, header: Option<Header>, rows: &[Row]) -> Case {
        let meaning = flaw::meaning(self.text, header.as_ref(), rows, &mut self.tiles);
        let case = Case::new(self.text, span, header, rows, meaning);
        self.remember_if_short(&case);
        case
    }

    /// An earlier case with the same text, moved to `span`.
    fn short_case(&self, span: Span) -> Option<Case> {
        if span.len() > SHORT_CASE_LEN {
            return None;
        }
        Some(self.short_cases.get(&self.text[span])?.at(span))
    }

    fn remember_if_short(&mut self, case: &Case) {
        let is_wanted = self.parsed.entries.len() >= MANY_ENTRIES && self.short_cases.len() < MAX_SHORT_CASES;
        if is_wanted && case.span.len() <= SHORT_CASE_LEN {
            self.short_cases.insert(&self.text[case.span], case.clone());
        }
    }
}
