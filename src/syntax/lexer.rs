//! Text to words and comments.

use super::Span;
use super::chars::{self, is_line_end, is_space, narrow};
use super::wrapping::{Wrapping, block_end_len};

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
    gap: Gap,
    /// Known up front, so that many unclosed `/*` do not each search to the end.
    last_block_end: Option<usize>,
}

/// The length of a `<br>`, `<br/>` or `<br />` at the start of `text`.
pub fn line_break_tag(text: &str) -> Option<usize> {
    let matches = |tag: &&str| text.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag));
    ["<br>", "<br/>", "<br />"].into_iter().find(matches).map(str::len)
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, wrapping: &'a Wrapping) -> Self {
        let last_block_end = if text.contains("/*") { text.rfind("*/") } else { None };
        Self { text, wrapping, at: wrapping.prefix_len(text), gap: Gap::Line, last_block_end }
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
        self.at += 1 + len;
        let (span, gap) = (Span::new(self.at - len, self.at), std::mem::replace(&mut self.gap, Gap::Space).max(gap));
        Some(Word { span, gap, width: len as u32, cells: cells as u32, digits: digits as u32, is_one_char: len == 1 })
    }

    fn skip(&mut self, len: usize, gap: Gap) {
        self.at += len;
        self.gap = self.gap.max(gap);
    }

    /// The length of a `/*` or `*/` that only wraps the data.
    fn block_mark_len(&self, rest: &str) -> Option<usize> {
        if !self.wrapping.opens_blocks {
            return None;
        }
        let Some(inside) = rest.strip_prefix("/*") else { return block_end_len(rest) };
        Some(2 + block_end_len(inside).unwrap_or(inside.len() - inside.trim_start_matches('*').len()))
    }

    /// An unclosed `/*` ends with its line, so that typing one does not hide the cases below.
    fn comment(&self, rest: &'a str) -> Option<&'a str> {
        if rest.starts_with("/*") && self.last_block_end.is_some_and(|end| end >= self.at + 2) {
            return rest[2..].find("*/").map(|inside| &rest[..inside + 4]);
        }
        let line = || rest[..rest.find(is_line_end).unwrap_or(rest.len())].trim_end_matches(is_space);
        (rest.starts_with("//") || rest.starts_with("/*")).then(line)
    }

    fn word(&mut self) -> Word {
        let start = self.at;
        let (mut count, mut width, mut cells, mut digits) = (0, 0, 0, 0);
        for c in self.text[start..].chars() {
            if chars::tile(c).is_some() {
                cells += chars::width(c);
            } else if narrow(c).is_ascii_digit() {
                digits += 1;
            } else if is_line_end(c) || is_space(c) || (count > 0 && self.is_at_mark(c)) {
                break;
            }
            count += 1;
            width += chars::width(c);
            self.at += c.len_utf8();
        }
        let gap = std::mem::replace(&mut self.gap, Gap::Space);
        Word { span: Span::new(start, self.at), gap, width, cells, digits, is_one_char: count == 1 }
    }

    /// Whether something begins here that needs no space before it.
    fn is_at_mark(&self, c: char) -> bool {
        let rest = &self.text[self.at..];
        match c {
            '/' => rest.starts_with("//") || rest.starts_with("/*"),
            '*' => self.wrapping.opens_blocks && rest.starts_with("*/"),
            '-' | '=' => rest[1..].starts_with('>'),
            '<' => line_break_tag(rest).is_some(),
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
