//! A document's rope, and every conversion between byte offsets and LSP positions.

use ropey::Rope;
use tower_lsp::lsp_types::{Position, PositionEncodingKind, Range, TextDocumentContentChangeEvent, TextEdit};

use crate::lint::Edit;
use crate::syntax::{Span, is_line_end};

/// Editors are slow to apply more, so past this many they are joined.
const MANY_EDITS: usize = 10_000;

/// What a position's `character` counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf16,
    Utf32,
}

impl Encoding {
    pub fn from_lsp(kind: &PositionEncodingKind) -> Option<Self> {
        [Self::Utf8, Self::Utf16, Self::Utf32].into_iter().find(|encoding| encoding.to_lsp() == *kind)
    }

    pub fn to_lsp(self) -> PositionEncodingKind {
        match self {
            Self::Utf8 => PositionEncodingKind::UTF8,
            Self::Utf16 => PositionEncodingKind::UTF16,
            Self::Utf32 => PositionEncodingKind::UTF32,
        }
    }
}

/// Cheap to clone.
#[derive(Clone)]
pub struct Text {
    rope: Rope,
    encoding: Encoding,
}

impl Text {
    pub fn new(text: &str, encoding: Encoding) -> Self {
        Self { rope: Rope::from_str(text), encoding }
    }

    pub fn bytes(&self) -> usize {
        self.rope.len_bytes()
    }

    pub fn contents(&self) -> String {
        String::from(&self.rope)
    }

    pub fn apply(&mut self, change: &TextDocumentContentChangeEvent) {
        let Some(span) = change.range.map(|range| self.span(range)) else {
            self.rope = Rope::from_str(&change.text);
            return;
        };
        let start = self.rope.byte_to_char(span.start());
        self.rope.remove(start..self.rope.byte_to_char(span.end()));
        self.rope.insert(start, &change.text);
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.rope.byte_to_line(offset)
    }

    /// `span`, widened to whole lines without the last line end.
    pub fn lines_around(&self, span: Span) -> Span {
        self.line(self.line_of(span.start())).to(self.line(self.line_of(span.end())))
    }

    fn line(&self, index: usize) -> Span {
        let start = self.rope.line_to_byte(index);
        let next = self.rope.line_to_byte(index + 1);
        let line_end = (start..next).rev().take_while(|&at| is_line_end(self.rope.byte(at).into())).count();
        Span::new(start, next - line_end)
    }

    /// Past the end of a line or of the text is that end. Inside a character is its start.
    pub fn offset(&self, position: Position) -> usize {
        if position.line as usize >= self.rope.len_lines() {
            return self.bytes();
        }
        let line = self.line(position.line as usize);
        let units = self.units(line.start()).saturating_add(position.character as usize).min(self.units(line.end()));
        self.rope.char_to_byte(match self.encoding {
            Encoding::Utf8 => self.rope.byte_to_char(units),
            Encoding::Utf16 => self.rope.utf16_cu_to_char(units),
            Encoding::Utf32 => units,
        })
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.line_of(offset);
        Position::new(line as u32, (self.units(offset) - self.units(self.rope.line_to_byte(line))) as u32)
    }

    /// The length of the text before `offset`, in the encoding's units.
    fn units(&self, offset: usize) -> usize {
        match self.encoding {
            Encoding::Utf8 => offset,
            Encoding::Utf16 => self.rope.char_to_utf16_cu(self.rope.byte_to_char(offset)),
            Encoding::Utf32 => self.rope.byte_to_char(offset),
        }
    }

    pub fn span(&self, range: Range) -> Span {
        let start = self.offset(range.start);
        let end = self.offset(range.end);
        Span::new(start.min(end), start.max(end))
    }

    pub fn range(&self, span: Span) -> Range {
        let span = with_whole_line_ends(span, |at| self.rope.get_byte(at));
        Range::new(self.position(span.start()), self.position(span.end()))
    }

    /// `edits` must be in order and must not overlap. `contents` is this text, which is far quicker to scan flat.
    pub fn edits(&self, contents: &str, edits: &[Edit]) -> Vec<TextEdit> {
        let widened = |span: Span| {
            // Neovim leaves a blank line after an edit that begins below the last one.
            let is_below = span.start() == contents.len() && contents.ends_with(is_line_end);
            let span = Span::new(span.start() - usize::from(is_below), span.end());
            with_whole_line_ends(span, |at| contents.as_bytes().get(at).copied())
        };
        // The transport puts these in place of bad characters, so writing them back would lose the user's own.
        let is_faithful = |span: Span| !contents[span].contains(['?', char::REPLACEMENT_CHARACTER]);
        let mut joined: Vec<Edit> = Vec::new();
        for edit in edits {
            let can_join = |last: &&mut Edit| {
                widened(last.span).end() >= widened(edit.span).start()
                    || (edits.len() > MANY_EDITS && is_faithful(last.span.until(edit.span)))
            };
            match joined.last_mut().filter(can_join) {
                Some(last) => {
                    last.text.extend([&contents[last.span.until(edit.span)], &edit.text]);
                    last.span = last.span.to(edit.span);
                }
                None => joined.push(edit.clone()),
            }
        }
        let convert = |Edit { span, text }| {
            let wide = widened(span);
            let before = &contents[wide.start()..span.start()];
            let after = &contents[span.end()..wide.end()];
            TextEdit::new(self.range(wide), [before, &text, after].concat())
        };
        joined.into_iter().map(convert).collect()
    }
}

/// No position lies between CR and LF.
fn with_whole_line_ends(span: Span, byte: impl Fn(usize) -> Option<u8>) -> Span {
    let splits = |at: usize| at > 0 && byte(at) == Some(b'\n') && byte(at - 1) == Some(b'\r');
    Span::new(span.start() - usize::from(splits(span.start())), span.end() + usize::from(splits(span.end())))
}

#[cfg(test)]
mod tests;
