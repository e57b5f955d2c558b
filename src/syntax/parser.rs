//! Words to headers, rows and notes, by the rules in docs/format.md.

use std::iter;

use super::chars::is_space;
use super::lexer::{Gap, Lexer, Word};
use super::wrapping::Wrapping;
use super::{BadNumber, Case, Field, Flaw, Header, MAX_FLAWS, Number, Row, Span, answers, flaw};
use crate::maze::{MAX_CELLS, Tile};

#[derive(Default)]
pub struct Reading {
    pub entries: Vec<Case>,
    pub notes: Vec<Span>,
}

impl Reading {
    /// Whether there is a header other than `0 0 0`.
    pub fn has_header(&self) -> bool {
        self.entries.iter().any(|case| case.header.is_some() && !case.is_terminator())
    }
}

pub fn read(text: &str, wrapping: &Wrapping) -> Reading {
    let mut parser = Parser {
        text,
        lexer: Lexer::new(text, wrapping),
        word: None,
        header: None,
        rows: Vec::new(),
        suspects: Vec::new(),
        tiles: Vec::new(),
        flaws: 0,
        reading: Reading::default(),
    };
    parser.advance();
    while let Some(word) = parser.word.filter(|_| parser.flaws <= MAX_FLAWS) {
        parser.read_from(word);
    }
    parser.close_case();
    match parser.reading.entries.pop_if(|_| parser.flaws > MAX_FLAWS) {
        Some(last) => {
            Reading { entries: vec![Case { meaning: Err([Flaw::TooManyErrors].into()), ..last }], notes: Vec::new() }
        }
        None => parser.reading,
    }
}

struct Parser<'a> {
    text: &'a str,
    lexer: Lexer<'a>,
    /// The word to be read next.
    word: Option<Word>,
    header: Option<Header>,
    rows: Vec<Row>,
    /// Notes of the open case that have the width of a row, such as `###`.
    suspects: Vec<Row>,
    tiles: Vec<Tile>,
    flaws: usize,
    reading: Reading,
}

/// A row, and the number of words that it takes.
type RowWords = (Row, usize);

impl Parser<'_> {
    fn read_from(&mut self, word: Word) {
        if word.is_all_cells() && !word.is_one_char && self.width() == Some(word.width) && self.owes_rows() {
            // Nearly every row is like this, and needs no look ahead.
            self.rows.push(Row { span: word.span, width: word.width });
            self.advance();
        } else if let Some((row, words)) = self.row_at(word) {
            self.rows.push(row);
            (0..words).for_each(|_| self.advance());
        } else if let Some(number) = self.number(word).filter(|&number| self.begins_header(number)) {
            self.close_case();
            self.read_header(number);
        } else {
            self.read_note(word);
        }
    }

    fn advance(&mut self) {
        let (text, notes) = (self.text, &mut self.reading.notes);
        self.word = self.lexer.next_word(|comment| push_note(text, notes, comment));
    }

    /// The current word and those after it on its line.
    fn line(&self) -> impl Iterator<Item = Word> {
        self.word.into_iter().chain(self.lexer.clone().take_while(|word| !word.starts_line()))
    }

    fn is_alone(&self, word: Word) -> bool {
        word.starts_line() && self.line().nth(1).is_none()
    }

    fn number(&self, word: Word) -> Option<Number> {
        let number = (word.digits > 0).then(|| Number::read(self.text, word.span))??;
        (number.value != Err(BadNumber::Malformed)).then_some(number)
    }

    /// How many numbers begin the rest of the line, counted as far as a header cares.
    fn numbers_ahead(&self) -> usize {
        self.line().map_while(|word| self.number(word)).take(4).count()
    }

    /// A single number is rather a count of cases, a label or the start of a sentence.
    fn begins_header(&self, first: Number) -> bool {
        let mut ahead = self.lexer.clone();
        let next = ahead.next();
        let is_whole = first.value != Err(BadNumber::Fractional);
        match next {
            Some(next) if !next.starts_line() && self.number(next).is_some() => true,
            Some(next) if !next.starts_line() && !next.is_all_cells() => false,
            _ if self.header.is_some() => is_whole,
            _ => {
                let line = next.into_iter().chain(ahead.take_while(|word| !word.starts_line()));
                is_whole && matches!(line.map_while(|word| self.number(word)).take(3).count(), 1 | 2)
            }
        }
    }

    fn read_header(&mut self, first: Number) {
        let mut header = Header::new(first);
        self.advance();
        while let Some(word) = self.word {
            let count = header.numbers().len();
            let number = if word.starts_line() {
                self.number(word).filter(|_| count < 3 && count + self.numbers_ahead() <= 3)
            } else if count < 3 {
                Number::read(self.text, word.span)
            } else {
                self.number(word).filter(|_| !(header.is_terminator() && self.numbers_ahead() >= 3))
            };
            let Some(number) = number else { break };
            header.push(number);
            self.advance();
        }
        self.header = Some(header);
    }

    fn read_note(&mut self, first: Word) {
        let text = &self.text[first.span];
        let is_plainly_a_note = text.starts_with("```") || answers::is_answer(text);
        let has_room = self.owes_rows() && self.suspects.len() <= MAX_CELLS;
        if has_room && self.width() == Some(first.width) && self.is_alone(first) && !is_plainly_a_note {
            self.suspects.push(Row { span: first.span, width: first.width });
        }
        let mut word = first;
        loop {
            push_note(self.text, &mut self.reading.notes, word.span);
            self.advance();
            match self.word {
                Some(next) if !next.starts_line() => word = next,
                _ => break,
            }
        }
    }

    /// N, if the header gives a usable one.
    fn height(&self) -> Option<usize> {
        let header = self.header.as_ref()?;
        let is_usable = |&height: &u32| header.is_terminator() || (height > 0 && header.numbers().len() > 1);
        header.value(Field::Rows).filter(is_usable).map(|height| height as usize)
    }

    fn width(&self) -> Option<u32> {
        self.header.as_ref()?.value(Field::Columns)
    }

    fn owes_rows(&self) -> bool {
        self.header.is_some() && self.height().is_none_or(|height| self.rows.len() < height)
    }

    fn row_at(&self, word: Word) -> Option<RowWords> {
        let row = Row { span: word.span, width: word.width };
        if !self.owes_rows() {
            let found = word.is_all_cells().then(|| self.spaced_row(word).unwrap_or((row, 1)));
            return found.filter(|&(row, words)| !self.begins_sentence(row, words));
        }
        let is_digits = || word.digits == word.width && self.width() == Some(word.width) && self.is_alone(word);
        let is_half_cells =
            word.cells * 2 >= word.width && !answers::is_answer(self.text[word.span].trim_end_matches('.'));
        let single = || (is_half_cells || is_digits()).then_some((row, 1));
        self.row_in_pieces(word).or_else(|| self.spaced_row(word)).or_else(single)
    }

    /// A whole line of cells that has the right width once its spaces are gone, such as `S. .D`.
    fn row_in_pieces(&self, first: Word) -> Option<RowWords> {
        let width = self.width().filter(|&width| first.starts_line() && first.width < width)?;
        let rest = self.lexer.clone().take_while(|word| word.gap == Gap::Space);
        let (row, words) = join(iter::once(first).chain(rest).take_while(|word| word.is_all_cells()))?;
        (row.width == width).then_some((row, words))
    }

    /// Single characters with spaces between them, such as `S . # D`.
    fn spaced_row(&self, first: Word) -> Option<RowWords> {
        if !first.is_one_char || self.width() == Some(1) {
            return None;
        }
        // Unknown cells belong to the row only while it is short: after that they begin a note or a header.
        let room = if first.starts_line() && self.owes_rows() { self.width().unwrap_or(0) } else { 0 };
        if first.digits > 0 && self.numbers_ahead() >= 3 {
            return None;
        }
        let rest = self.lexer.clone().take_while(|word| word.gap == Gap::Space && word.is_one_char);
        let (mut width, mut cells) = (0, 0);
        let (row, words) = join(iter::once(first).chain(rest).take_while(|word| {
            let belongs = word.is_all_cells() || width < room;
            if belongs {
                (width, cells) = (width + word.width, cells + word.cells);
            }
            belongs
        }))?;
        (words > 1 && cells * 2 >= width).then_some((row, words))
    }

    /// `S is the start` and `... and so on` are prose, although their first word is all cells.
    fn begins_sentence(&self, row: Row, words: usize) -> bool {
        let is_wordlike = row.width == 1 || matches!(&self.text[row.span], "..." | "…");
        let is_prose = |next: Word| !next.is_all_cells() && self.number(next).is_none();
        is_wordlike && self.width() != Some(row.width) && self.line().nth(words).is_some_and(is_prose)
    }

    fn close_case(&mut self) {
        self.adopt_suspects();
        let height = self.height();
        let (text, header, mut rows) = (self.text, self.header.take(), std::mem::take(&mut self.rows));
        let mut own = match &header {
            None => 0,
            Some(header) if header.is_terminator() => 0,
            Some(_) => height.filter(|&height| is_second_grid(text, &rows, height)).unwrap_or(rows.len()),
        };
        self.push_case(header, &rows[..own]);
        for len in grid_lengths(text, &rows[own..]) {
            self.push_case(None, &rows[own..own + len]);
            own += len;
        }
        rows.clear();
        self.rows = rows;
    }

    /// A case that is short of rows has no verdict anyway, and "unknown cell" helps more than "missing row".
    fn adopt_suspects(&mut self) {
        let suspects = std::mem::take(&mut self.suspects);
        let Some(first) = suspects.first() else { return };
        if self.height().is_some_and(|height| self.rows.len() + suspects.len() <= height) {
            let notes = &mut self.reading.notes;
            let mut later = notes.split_off(notes.partition_point(|note| note.end() <= first.span.start()));
            later.retain(|note| match suspects.binary_search_by_key(note, |row| row.span) {
                Ok(index) => {
                    self.rows.push(suspects[index]);
                    false
                }
                Err(_) => true,
            });
            notes.append(&mut later);
            self.rows.sort_by_key(|row| row.span);
        }
    }

    fn push_case(&mut self, header: Option<Header>, rows: &[Row]) {
        let mut spans = header.iter().map(Header::span).chain(rows.iter().map(|row| row.span));
        let Some(first) = spans.next().filter(|_| self.flaws <= MAX_FLAWS) else { return };
        let span = first.to(spans.next_back().unwrap_or(first));
        let meaning = flaw::meaning(self.text, header.as_ref(), rows, &mut self.tiles);
        self.flaws += meaning.as_ref().map_or_else(|flaws| flaws.len(), |_| 0);
        self.reading.entries.push(Case { span, header, rows: rows.into(), meaning });
    }
}

fn join(mut words: impl Iterator<Item = Word>) -> Option<RowWords> {
    let first = words.next()?;
    let extend = |(row, count): RowWords, word: Word| {
        (Row { span: row.span.to(word.span), width: row.width + word.width }, count + 1)
    };
    Some(words.fold((Row { span: first.span, width: first.width }, 1), extend))
}

/// Notes with only spaces between them are one note.
fn push_note(text: &str, notes: &mut Vec<Span>, note: Span) {
    match notes.last_mut() {
        Some(last) if text[last.until(note)].chars().all(is_space) => *last = last.to(note),
        _ => notes.push(note),
    }
}

/// Whether the rows after the first `height` hold a start and a door of their own.
fn is_second_grid(text: &str, rows: &[Row], height: usize) -> bool {
    let holds = |rows: &[Row], tile| rows.iter().any(|row| row.holds(text, tile));
    rows.split_at_checked(height).is_some_and(|(grid, rest)| {
        holds(rest, Tile::Start) && holds(rest, Tile::Door) && (holds(grid, Tile::Start) || holds(grid, Tile::Door))
    })
}

/// Splits rows that have no header into grids, so that each lost header is one mistake.
fn grid_lengths(text: &str, rows: &[Row]) -> Vec<usize> {
    let last_with = |tile| rows.iter().rposition(|row| row.holds(text, tile));
    let last_start_of_a_grid = last_with(Tile::Start).min(last_with(Tile::Door));
    let (mut lengths, mut seen) = (Vec::new(), [false; 2]);
    for (index, row) in rows.iter().enumerate() {
        let here = [Tile::Start, Tile::Door].map(|tile| row.holds(text, tile));
        let stands_apart = |above: Row| {
            let is_after_blank = text[above.span.until(row.span)].matches('\n').count() > 1;
            here != [false; 2] || above.width != row.width || is_after_blank
        };
        let begins_grid = seen == [true; 2] && Some(index) <= last_start_of_a_grid && stands_apart(rows[index - 1]);
        match lengths.last_mut() {
            Some(len) if !begins_grid => (*len, seen) = (*len + 1, [seen[0] | here[0], seen[1] | here[1]]),
            _ => {
                lengths.push(1);
                seen = here;
            }
        }
    }
    lengths
}
