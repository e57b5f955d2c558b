//! The judge's exact form of a case, in which the maze alone tells where each number and row is.
//!
//! Spans count from the start of the case.

use super::header::{Header, Number};
use super::row::Row;
use super::span::Span;
use crate::maze::Maze;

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
