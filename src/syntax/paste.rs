//! Telling data from the text that gets pasted with it: labels, quotes and code.

use super::chars::{self, is_comma, is_digit, is_line_end, is_space, punctuation_len};
use super::header::{Header, Number};
use super::span::Span;

/// The first characters of a label that are looked at. They are enough to tell it from a typo.
const LABEL_SAMPLE: usize = 8;

/// What ends a comment, bold text or a line of a web page.
const CLOSING_MARKS: [&str; 5] = ["*/", "**", "-->", ">", "&nbsp;"];

/// The three numbers at `start`, with spaces or commas between them and no fourth after a comma.
pub fn header_at(text: &str, start: usize) -> Option<Header> {
    let first = digits_at(text, start)?;
    let second = digits_at(text, after_separator(text, first.span.end())?)?;
    let third = digits_at(text, after_separator(text, second.span.end())?)?;
    let rest = &text[third.span.end()..];
    let ends_here = rest.is_empty() || rest.starts_with(|c| is_space(c) || is_line_end(c) || matches!(c, '<' | '/'));
    if !ends_here && !is_other_text(rest) {
        return None;
    }
    Some(Header::of([first, second, third]))
}

/// The number at the start of a word such as `0|YES` or `5"`, where the rest is no part of it.
pub fn number_before_text(text: &str, word: Span) -> Option<Number> {
    digits_at(text, word.start()).filter(|number| is_other_text(&text[number.span.end()..]))
}

/// The `width` cells inside a word such as `"S..",` or `..D|YES`, where the rest is no part of the row.
pub fn row_in(text: &str, word: Span, width: u32) -> Option<Span> {
    let start = word.start() + punctuation_len(&text[word]);
    let mut end = start;
    let mut cells = 0;
    for c in text[start..word.end()].chars().take_while(|&c| chars::tile(c).is_some()) {
        if cells >= width {
            break;
        }
        cells += chars::width(c);
        end += c.len_utf8();
    }
    let is_row = width > 0 && cells == width && (end == word.end() || is_other_text(&text[end..]));
    is_row.then(|| Span::new(start, end))
}

pub fn is_punctuation(word: &str) -> bool {
    punctuation_len(word) == word.len()
}

/// Whether a word is an operator, so that the cells before it are a variable's name, as in `sx = i`.
pub fn is_operator(word: &str) -> bool {
    let is_arrow = word.starts_with("=>") || word.starts_with("<-");
    let has_operator_start = word.starts_with(['=', '+', '*', '%', '&', '^', '<', '>', '?', ';', ',', '[']);
    (has_operator_start && !is_arrow) || matches!(word, "-=" | "--" | "/=" | "|=" | "||" | "!=" | ":=")
}

/// Whether what touches the end of a number or a row is punctuation or a label, and not a typo in it.
fn is_other_text(rest: &str) -> bool {
    if CLOSING_MARKS.iter().any(|mark| rest.starts_with(mark)) {
        return true;
    }
    let punctuation = punctuation_len(rest);
    if punctuation > 0 {
        // In `1,000` the number goes on.
        let is_inside_number =
            rest.starts_with(|c| is_comma(c) || c == '\'') && rest[punctuation..].starts_with(is_digit);
        return !is_inside_number;
    }
    // A wrong cell or a unit is one letter, perhaps repeated. A word has several.
    let word = rest.chars().take(LABEL_SAMPLE).take_while(|c| c.is_alphabetic() || *c == char::REPLACEMENT_CHARACTER);
    let letters: Vec<char> = word.filter(|&c| chars::tile(c).is_none()).collect();
    let is_undecoded = letters.len() > 1 && letters[0] == char::REPLACEMENT_CHARACTER;
    is_undecoded || letters.iter().any(|&letter| letter != letters[0])
}

fn digits_at(text: &str, start: usize) -> Option<Number> {
    let after = text[start..].trim_start_matches(is_digit);
    Number::read(text, Span::new(start, text.len() - after.len()))
}

/// The offset after the spaces, with at most one comma among them, that stand at `start`.
fn after_separator(text: &str, start: usize) -> Option<usize> {
    let rest = text[start..].trim_start_matches(is_space);
    let rest = rest.strip_prefix(is_comma).unwrap_or(rest).trim_start_matches(is_space);
    let end = text.len() - rest.len();
    (end > start).then_some(end)
}
