//! The judge's exact form of a case, in which the maze alone tells where each number and row is.
//!
//! Spans count from the start of the case.

use super::chars;
use super::header::{Header, MAX_NUMBER, Number};
use super::row::Row;
use super::span::Span;
use crate::maze::{Grid, Maze, Tile};

/// An exact header, and as many bytes below it as its rows would take.
pub struct Outline<'a> {
    header_len: usize,
    width: u32,
    steps: u32,
    /// Each row after its LF.
    rows: &'a [u8],
}

impl<'a> Outline<'a> {
    /// Reads the outline of the case at the start of `text`.
    pub fn read(text: &'a [u8]) -> Option<Self> {
        let ([height, width, steps], rest) = read_header(text)?;
        let rows = rest.get(..(height as usize).checked_mul(width as usize + "\n".len())?)?;
        Some(Self { header_len: text.len() - rest.len(), width, steps, rows })
    }

    pub fn len(&self) -> usize {
        self.header_len + self.rows.len()
    }

    /// `None` unless the rows are exact, and make a grid. `tiles` is scratch space.
    pub fn maze(&self, tiles: &mut Vec<Tile>) -> Option<Maze> {
        // One flat loop with no branches, since the processor cannot guess where a short row ends.
        let line_len = self.width as usize + "\n".len();
        let mut count = 0;
        tiles.resize(self.rows.len(), Tile::Open);
        for &byte in self.rows {
            let tile = chars::byte_tile(byte).unwrap_or(Tile::Open);
            tiles[count] = tile;
            count += usize::from(tile as u8 == byte);
        }
        // If every row has its LF and the count is right, all other bytes are tiles.
        let height = self.rows.len() / line_len;
        if count + height != self.rows.len() || self.rows.iter().step_by(line_len).any(|&byte| byte != b'\n') {
            return None;
        }
        Some(Maze { grid: Grid::new(self.width, &tiles[..count])?, steps: self.steps })
    }
}

/// Whether the text begins with an exact header, and has a cell at the start of its second line.
pub fn begins_case(text: &[u8]) -> bool {
    matches!(read_header(text), Some((_, &[b'\n', first, ..])) if chars::byte_tile(first).is_some())
}

/// N, M and T, and the text after them.
fn read_header(text: &[u8]) -> Option<([u32; 3], &[u8])> {
    let (height, rest) = read_number(text)?;
    let (width, rest) = read_number(rest.strip_prefix(b" ")?)?;
    let (steps, rest) = read_number(rest.strip_prefix(b" ")?)?;
    Some(([height, width, steps], rest))
}

/// A number from 1 to [`MAX_NUMBER`] with no 0 before it, and the text after it.
fn read_number(text: &[u8]) -> Option<(u32, &[u8])> {
    let [first @ b'1'..=b'9', rest @ ..] = text else { return None };
    let mut value = u32::from(first - b'0');
    let mut rest = rest;
    while let [digit @ b'0'..=b'9', after @ ..] = rest {
        value = value.checked_mul(10)?.checked_add(u32::from(digit - b'0'))?;
        rest = after;
    }
    (value <= MAX_NUMBER).then_some((value, rest))
}

/// Whether the text that a maze was read from is what the judge would write for it.
pub fn is_exact(written: &str, maze: &Maze) -> bool {
    if written.len() != row(maze, maze.grid.rows() as usize - 1).span.end() {
        return false;
    }
    // With no byte to spare, it is enough that each is of the right kind.
    let (header, rows) = written.as_bytes().split_at(header_len(maze));
    header.iter().all(|byte| matches!(byte, b'0'..=b'9' | b' '))
        && rows.first() == Some(&b'\n')
        && rows.iter().all(|byte| matches!(byte, b'\n' | b'.' | b'X' | b'S' | b'D'))
}

/// N, M and T.
pub fn values(maze: &Maze) -> [u32; 3] {
    [maze.grid.rows(), maze.grid.columns(), maze.steps]
}

pub fn header(maze: &Maze) -> Header {
    let mut start = 0;
    Header::of(values(maze).map(|value| {
        let span = Span::new(start, start + digits(value));
        start = span.end() + " ".len();
        Number { span, value: Ok(value) }
    }))
}

pub fn row(maze: &Maze, index: usize) -> Row {
    let width = maze.grid.columns();
    let start = header_len(maze) + "\n".len() + index * (width as usize + "\n".len());
    Row { span: Span::new(start, start + width as usize), width }
}

fn header_len(maze: &Maze) -> usize {
    let [rows, columns, steps] = values(maze).map(digits);
    rows + " ".len() + columns + " ".len() + steps
}

fn digits(value: u32) -> usize {
    value.checked_ilog10().unwrap_or(0) as usize + 1
}
