//! Headers: those that begin with a word of their own, and those inside other text.

use super::{LastLine, Parser};
use crate::syntax::chars::{is_comma, is_digit, is_line_end, is_space, narrow, tile};
use crate::syntax::header::{Field, Header, Number, NumberError};
use crate::syntax::lexer::{Lexer, Word};
use crate::syntax::span::Span;
use crate::syntax::{paste, wrapping};

const NUMBERS: usize = Field::ALL.len();

/// The most words that may stand between a header inside other text and its first row: a few quotes or a remark.
const MAX_WORDS_BEFORE_ROW: usize = 8;

/// The most bytes of marks or punctuation before a header. The limit keeps a long line of numbers quick.
const LONGEST_PREFIX: usize = 100;

/// Where the first row stands that shows three numbers to be a header.
#[derive(PartialEq, Eq)]
enum FirstRow {
    OnSameLine,
    Below,
}

impl Parser<'_> {
    /// Reads the header that begins with `word`, if one does.
    pub(super) fn read_header(&mut self, word: Word) -> bool {
        let Some(first) = self.number(word).filter(|&number| self.begins_header(number)) else { return false };
        self.close_case();
        let mut header = Header::new(first);
        self.advance();
        while let Some(word) = self.word
            && let Some(number) = self.next_number(&header, word)
        {
            header.push(number);
            if number.span != word.span {
                self.advance_to(number.span.end());
                break;
            }
            self.advance();
        }
        // In `3 4 ,5` the last number is no word of its own.
        if header.numbers().len() < NUMBERS
            && self.word.is_some_and(|next| !next.starts_line() && self.text[next.span].starts_with(is_comma))
            && let Some(whole) = paste::header_at(self.text, first.span.start())
        {
            header = whole;
            self.advance_to(whole.span().end());
        }
        self.open_case(header);
        true
    }

    /// A single number is rather a count of cases, a label or the start of a sentence.
    fn begins_header(&self, first: Number) -> bool {
        let mut ahead = self.lexer.clone();
        let next = ahead.next();
        if let Some(next) = next.filter(|next| !next.starts_line() && !next.is_all_cells()) {
            return self.number(next).is_some();
        }
        if first.value == Err(NumberError::Fractional) {
            return false;
        }
        if self.header.is_some() {
            return true;
        }
        // Before the first header, a lone number begins one only if the next line has too few to be one itself.
        let next_line = next.into_iter().chain(ahead.take_while(|word| !word.starts_line()));
        let numbers_below = next_line.map_while(|word| self.number(word)).take(NUMBERS).count();
        (1..NUMBERS).contains(&numbers_below)
    }

    /// What `word` adds to the header.
    fn next_number(&self, header: &Header, word: Word) -> Option<Number> {
        let count = header.numbers().len();
        if word.starts_line() {
            return self.number(word).filter(|_| count < NUMBERS && count + self.numbers_ahead() <= NUMBERS);
        }
        if count == NUMBERS {
            let begins_next_case = || header.is_terminator() && self.numbers_ahead() >= NUMBERS;
            return self.number(word).filter(|_| !begins_next_case());
        }
        let number = Number::read(self.text, word.span)?;
        if number.value == Err(NumberError::Malformed) && count + 1 == NUMBERS {
            return paste::number_before_text(self.text, word.span).or(Some(number));
        }
        Some(number)
    }

    /// The header that begins inside `word`, as in `Sample:3 4 5` or `3,4,5`. The note so far began with `first`.
    ///
    /// Prose and code are full of numbers, so only a row after them makes these a header.
    pub(super) fn header_in_note(&self, first: Word, word: Word) -> Option<Header> {
        if word.digits == 0 {
            return None;
        }
        // While the case needs rows, a remark beside the case or a line that is commented out is no new case.
        if self.needs_rows() && (!first.starts_line() || self.text[first.span].starts_with(is_comment_mark)) {
            return None;
        }
        let digits = self.text[word.span].match_indices(is_digit).map(|(at, _)| word.span.start() + at);
        let starts = digits.filter(|&start| !self.text[..start].ends_with(is_digit));
        starts.filter_map(|start| paste::header_at(self.text, start)).find(|header| {
            let label = &self.text[Span::new(first.span.start(), header.span().start())];
            self.is_header_after(label, header)
        })
    }

    fn is_header_after(&self, label: &str, header: &Header) -> bool {
        if header.is_terminator() {
            let follows_grid = self.last_line == LastLine::Data && !self.rows.is_empty();
            return follows_grid && is_short(label) && label.split(is_space).all(paste::is_punctuation);
        }
        let has_size = header.value(Field::Rows) > Some(0) && header.value(Field::Columns) > Some(0);
        if !has_size || !can_precede_header(label) || (self.needs_rows() && is_half_cells(label)) {
            return false;
        }
        // Where headers have commas, a line of nothing but `3,4,5` is one even before its rows are typed.
        let follows_commas = self.header.is_some_and(|above| self.text[above.span()].contains(is_comma));
        let ends_line = || self.text[header.span().end()..].trim_start_matches(is_space).starts_with(is_line_end);
        if label.is_empty() && self.last_line == LastLine::Data && follows_commas && ends_line() {
            return true;
        }
        match self.first_row(header) {
            None => false,
            Some(FirstRow::Below) => !self.has_room_for_rows_below(header),
            // A whole case on one line may also be an example in a sentence, or one that is commented out.
            Some(FirstRow::OnSameLine) => {
                let is_sentence = label.strip_suffix(is_space).is_some_and(|it| it.ends_with(ends_plain_word));
                !label.starts_with(is_comment_mark) && (self.header.is_none() || !is_sentence)
            }
        }
    }

    /// Whether the open case has room for the rows below these numbers, which are then only a remark inside it.
    fn has_room_for_rows_below(&self, numbers: &Header) -> bool {
        let Some(height) = self.height().filter(|_| self.needs_rows()) else { return false };
        let missing_cells = (height - self.rows.len()) as u64 * u64::from(self.width().unwrap_or(0));
        let mut ahead = self.lexer.clone();
        ahead.cut_at(numbers.span().end());
        let rows = ahead.skip_while(|word| !word.starts_line()).take_while(|word| word.is_all_cells());
        let cells: u64 = rows.map(|word| u64::from(word.width)).sum();
        (1..=missing_cells).contains(&cells)
    }

    fn first_row(&self, header: &Header) -> Option<FirstRow> {
        let width = header.value(Field::Columns)?;
        let mut ahead = self.lexer.clone();
        ahead.cut_at(header.span().end());
        let mut place = FirstRow::OnSameLine;
        let mut is_in_remark = false;
        for _ in 0..=MAX_WORDS_BEFORE_ROW {
            let word = ahead.next()?;
            let written = &self.text[word.span];
            if word.starts_line() {
                // Marks before every line are a wrapping, which is looked through as a whole.
                if written.starts_with(wrapping::is_mark) {
                    return None;
                }
                place = FirstRow::Below;
                is_in_remark = false;
            }
            if is_in_remark || paste::is_punctuation(written) {
                continue;
            }
            let is_below = place == FirstRow::Below;
            if self.is_row_of(width, word, &ahead) || (is_below && self.is_plainly_a_row(width, word, &ahead)) {
                return Some(place);
            }
            if is_below || word.digits == word.width {
                return None;
            }
            is_in_remark = true;
        }
        None
    }

    /// Whether the word holds a row of `width` cells. The words after it are in `ahead`.
    fn is_row_of(&self, width: u32, word: Word, ahead: &Lexer) -> bool {
        paste::row_in(self.text, word.span, width).is_some() && !self.is_variable(word, ahead.clone().next())
    }

    /// Whether the word is a row with a typo in its width or its cells, or begins a row with spaces.
    fn is_plainly_a_row(&self, width: u32, word: Word, ahead: &Lexer) -> bool {
        let begins_spaced_row = || ahead.clone().next().is_some_and(|next| next.is_all_cells() && !next.starts_line());
        if word.is_all_cells() {
            return self.is_unlike_prose(word.span) || begins_spaced_row();
        }
        word.width == width && word.cells * 2 >= width && self.is_unlike_prose(word.span)
    }
}

/// Whether the text before three numbers leaves no doubt that they are all of a header.
fn can_precede_header(label: &str) -> bool {
    let is_negative = label.ends_with(['-', '−']) && !label.ends_with("--");
    let is_part_of_number = is_negative || label.strip_suffix('.').is_some_and(|it| it.ends_with(is_digit));
    let follows_number = label.trim_end_matches(|c| is_space(c) || is_comma(c)).ends_with(is_digit);
    let is_numbered_title = label.ends_with(is_space) && label.starts_with(|c: char| c.is_alphabetic() || c == '#');
    let is_line_prefix =
        !label.is_empty() && is_short(label) && label.chars().all(|c| is_comment_mark(c) || is_space(c));
    let is_stray_cell = !label.is_empty() && is_short(label) && label.chars().all(|c| tile(c).is_some());
    !is_part_of_number && !is_line_prefix && !is_stray_cell && (!follows_number || is_numbered_title)
}

/// Such a label is more likely the last row of the case above, with a typo in place of its line end.
fn is_half_cells(label: &str) -> bool {
    let cells = || label.chars().filter(|&c| tile(c).is_some()).count();
    !label.is_empty() && is_short(label) && cells() * 2 >= label.chars().count()
}

fn is_short(label: &str) -> bool {
    label.len() <= LONGEST_PREFIX
}

/// A bar is a mark too, but mostly that of a table, whose cells hold data.
fn is_comment_mark(c: char) -> bool {
    wrapping::is_mark(c) && c != '|'
}

fn ends_plain_word(c: char) -> bool {
    c.is_alphabetic() || matches!(narrow(c), '.' | ',')
}
