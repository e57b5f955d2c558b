//! Text to words and comments. An HTML tag counts as a comment, and `<br>` as a line end.

use std::mem;

use super::chars::{self, is_digit, is_line_end, is_space, punctuation_len};
use super::span::Span;
use super::wrapping::{Wrapping, block_end_len};

/// The most bytes that are searched for the end of a tag, so that many a lone `<` on one line stay quick.
const LONGEST_TAG: usize = 300;

/// The strongest thing that separates a word from the word before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Space,
    Comment,
    Line,
}

#[derive(Clone, Copy, Debug)]
pub struct Word {
    pub span: Span,
    pub gap: Gap,
    /// How many cells the word would fill as a row.
    pub width: u32,
    /// How many of those are real cells.
    pub cells: u32,
    pub digits: u32,
    pub is_one_char: bool,
}

impl Word {
    pub fn is_all_cells(self) -> bool {
        self.cells == self.width
    }

    pub fn starts_line(self) -> bool {
        self.gap == Gap::Line
    }
}

/// Cheap to clone, which is how the parser looks ahead.
#[derive(Clone)]
pub struct Lexer<'a> {
    text: &'a str,
    wrapping: &'a Wrapping,
    at: usize,
    /// What has been passed since the last word.
    gap: Gap,
    /// Whether the lexer is inside a word that the parser has cut. Up to the next space, punctuation then parts words.
    is_in_cut_word: bool,
    /// Known up front, so that many unclosed `/*` do not each search to the end.
    last_block_end: Option<usize>,
}

/// The length of a `<br>`, `<br/>` or `<br />` at the start of `text`.
pub fn line_break_tag(text: &str) -> Option<usize> {
    let matches = |tag: &&str| text.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag));
    ["<br>", "<br/>", "<br />"].into_iter().find(matches).map(str::len)
}

/// The length of a tag such as `</pre>` or `<div class="sample">` at the start of `text`.
fn html_tag(text: &str) -> Option<usize> {
    let inside = text.strip_prefix("</").or(text.strip_prefix('<'))?;
    let after_name = inside.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    if !inside.starts_with(|c: char| c.is_ascii_alphabetic()) || !after_name.starts_with([' ', '/', '>']) {
        return None;
    }
    let end = after_name.bytes().take(LONGEST_TAG).position(|byte| matches!(byte, b'<' | b'>' | b'\n' | b'\r'))?;
    after_name[end..].starts_with('>').then(|| text.len() - after_name.len() + end + 1)
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, wrapping: &'a Wrapping) -> Self {
        let last_block_end = if text.contains("/*") { text.rfind("*/") } else { None };
        Self { text, wrapping, at: wrapping.prefix_len(text), gap: Gap::Line, is_in_cut_word: false, last_block_end }
    }

    /// Goes on from `offset`, where data ends and other text may follow without a space.
    pub fn cut_at(&mut self, offset: usize) {
        self.at = offset;
        self.gap = Gap::Space;
        self.is_in_cut_word = true;
    }

    /// Goes on from `offset`, where a line without a prefix begins.
    pub fn go_to_line(&mut self, offset: usize) {
        self.skip(offset - self.at, Gap::Line);
    }

    pub fn skips_prefixes(&self) -> bool {
        self.wrapping.has_prefix()
    }

    /// The next word. The comments on the way to it go to `on_comment`.
    pub fn next_word(&mut self, mut on_comment: impl FnMut(Span)) -> Option<Word> {
        if let Some(word) = self.plain_word() {
            return Some(word);
        }
        loop {
            let rest = &self.text[self.at..];
            let c = rest.chars().next()?;
            if is_line_end(c) {
                self.skip(1 + self.wrapping.prefix_len(&rest[1..]), Gap::Line);
            } else if is_space(c) {
                self.skip(c.len_utf8(), Gap::Space);
            } else if !matches!(c, '<' | '/' | '*') {
                return Some(self.word());
            } else if let Some(len) = line_break_tag(rest) {
                self.skip(len, Gap::Line);
            } else if let Some(len) = self.block_mark_len(rest) {
                self.skip(len, Gap::Comment);
            } else if let Some(comment) = self.comment(rest) {
                on_comment(Span::new(self.at, self.at + comment.len()));
                self.skip(comment.len(), if comment.contains(is_line_end) { Gap::Line } else { Gap::Comment });
            } else {
                return Some(self.word());
            }
        }
    }

    /// The quick way to a word of the judge's form: ASCII cells or digits, with a space or LF on both sides.
    fn plain_word(&mut self) -> Option<Word> {
        let (gap, rest) = match &self.text.as_bytes()[self.at..] {
            [b' ', rest @ ..] => (Gap::Space, rest),
            [b'\n', rest @ ..] if !self.wrapping.has_prefix() => (Gap::Line, rest),
            _ => return None,
        };
        let cells = rest.iter().take_while(|&&byte| chars::byte_tile(byte).is_some()).count();
        let digits = if cells == 0 { rest.iter().take_while(|byte| byte.is_ascii_digit()).count() } else { 0 };
        let len = cells + digits;
        if len == 0 || !matches!(rest.get(len), Some(b' ' | b'\n')) {
            return None;
        }
        self.skip(1, gap);
        let span = Span::new(self.at, self.at + len);
        self.at = span.end();
        let gap = mem::replace(&mut self.gap, Gap::Space);
        Some(Word { span, gap, width: len as u32, cells: cells as u32, digits: digits as u32, is_one_char: len == 1 })
    }

    fn skip(&mut self, len: usize, gap: Gap) {
        self.at += len;
        self.gap = self.gap.max(gap);
        self.is_in_cut_word = false;
    }

    /// The length of a `/*` or `*/` that only wraps the data.
    fn block_mark_len(&self, rest: &str) -> Option<usize> {
        if !self.wrapping.opens_blocks {
            return None;
        }
        let Some(inside) = rest.strip_prefix("/*") else { return block_end_len(rest) };
        let stars = inside.len() - inside.trim_start_matches('*').len();
        Some("/*".len() + block_end_len(inside).unwrap_or(stars))
    }

    /// An unclosed `/*` ends with its line, so that typing one does not hide the cases below.
    fn comment(&self, rest: &'a str) -> Option<&'a str> {
        let can_be_closed = self.last_block_end.is_some_and(|end| end >= self.at + "/*".len());
        if can_be_closed && let Some(inside) = rest.strip_prefix("/*") {
            return inside.find("*/").map(|len| &rest[.."/*".len() + len + "*/".len()]);
        }
        if rest.starts_with("//") || rest.starts_with("/*") {
            let line = &rest[..rest.find(is_line_end).unwrap_or(rest.len())];
            return Some(line.trim_end_matches(is_space));
        }
        html_tag(rest).map(|len| &rest[..len])
    }

    fn word(&mut self) -> Word {
        let start = self.at;
        let mut rest = &self.text[start..];
        let leading_punctuation = if self.is_in_cut_word { punctuation_len(rest) } else { 0 };
        if leading_punctuation > 0 {
            rest = &rest[..leading_punctuation];
        }
        let ends_at_punctuation = self.is_in_cut_word && leading_punctuation == 0;
        let gap = mem::replace(&mut self.gap, Gap::Space);
        let mut word = Word { span: Span::at(start), gap, width: 0, cells: 0, digits: 0, is_one_char: false };
        for c in rest.chars() {
            let is_first = self.at == start;
            if chars::tile(c).is_some() {
                word.cells += chars::width(c);
            } else if is_digit(c) {
                word.digits += 1;
            } else if is_line_end(c)
                || is_space(c)
                || (!is_first && self.is_at_mark(c))
                || (ends_at_punctuation && punctuation_len(&self.text[self.at..]) > 0)
            {
                break;
            }
            word.is_one_char = is_first;
            word.width += chars::width(c);
            self.at += c.len_utf8();
        }
        Word { span: Span::new(start, self.at), ..word }
    }

    /// Whether something begins here that needs no space before it: a comment, a tag or an arrow.
    fn is_at_mark(&self, c: char) -> bool {
        let rest = &self.text[self.at..];
        match c {
            '/' => rest.starts_with("//") || rest.starts_with("/*"),
            '*' => self.wrapping.opens_blocks && rest.starts_with("*/"),
            '-' | '=' => rest[1..].starts_with('>'),
            '<' => html_tag(rest).is_some(),
            _ => false,
        }
    }
}

/// The words alone.
impl Iterator for Lexer<'_> {
    type Item = Word;

    fn next(&mut self) -> Option<Word> {
        self.next_word(|_| ())
    }
}
