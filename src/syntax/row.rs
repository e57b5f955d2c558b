//! The rows of a grid, as written.

use std::iter;

use super::chars;
use super::span::Span;
use crate::maze::Tile;

/// Its span holds cells and spaces only, on one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub span: Span,
    /// The number of cells.
    pub width: u32,
}

/// One written cell. The three cells of an ellipsis share a span.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbol {
    pub span: Span,
    pub written: char,
}

impl Symbol {
    pub fn tile(self) -> Option<Tile> {
        chars::tile(self.written)
    }
}

impl Row {
    pub fn symbols(self, text: &str) -> impl Iterator<Item = Symbol> + '_ {
        text[self.span].char_indices().filter(|&(_, c)| !chars::is_space(c)).flat_map(move |(at, written)| {
            let start = self.span.start() + at;
            let span = Span::new(start, start + written.len_utf8());
            iter::repeat_n(Symbol { span, written }, chars::width(written) as usize)
        })
    }

    /// The first cell that is no tile.
    pub fn unknown_cell(self, text: &str) -> Option<Symbol> {
        self.symbols(text).find(|symbol| symbol.tile().is_none())
    }

    pub fn holds(self, text: &str, tile: Tile) -> bool {
        text[self.span].chars().any(|c| chars::tile(c) == Some(tile))
    }
}

pub fn common_width(rows: &[Row]) -> Option<u32> {
    let width = rows.first()?.width;
    rows.iter().all(|row| row.width == width).then_some(width)
}
