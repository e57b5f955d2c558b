//! A drawing in characters. An escape is a solid line with square corners, and any other path is dashed and round.

use super::drawing::{Drawing, Fill};
use crate::maze::{Cell, Direction, Tile};

const OPEN_CELL: char = '·';

struct LineCharacters {
    vertical: char,
    horizontal: char,
    up_left: char,
    up_right: char,
    down_left: char,
    down_right: char,
}

const SOLID: LineCharacters =
    LineCharacters {
        vertical: '│', horizontal: '─', up_left: '┘', up_right: '└', down_left: '┐', down_right: '┌'
    };
const DASHED: LineCharacters =
    LineCharacters {
        vertical: '╎', horizontal: '╌', up_left: '╯', up_right: '╰', down_left: '╮', down_right: '╭'
    };

impl Fill {
    pub(super) fn character(self) -> char {
        match self {
            Self::Square => '░',
            Self::Dot => '●',
            Self::Dead => '×',
        }
    }
}

impl Drawing<'_> {
    /// The most columns that still fit beside the text, at two characters a cell.
    pub const MAX_COLUMNS: u32 = 40;

    fn line_characters(&self) -> &'static LineCharacters {
        if self.is_escape() { &SOLID } else { &DASHED }
    }

    /// What joins two cells of a row that follow each other on the path.
    pub fn horizontal_line(&self) -> char {
        self.line_characters().horizontal
    }

    /// The line through a cell that the path crosses. S and D have none.
    pub fn line(&self, cell: Cell) -> Option<char> {
        let characters = self.line_characters();
        let mut exits = Direction::ALL.into_iter().filter(|&direction| self.leaves(cell, direction));
        Some(match (exits.next()?, exits.next()?) {
            (Direction::Up, Direction::Down) => characters.vertical,
            (Direction::Up, Direction::Left) => characters.up_left,
            (Direction::Up, Direction::Right) => characters.up_right,
            (Direction::Down, Direction::Left) => characters.down_left,
            (Direction::Down, Direction::Right) => characters.down_right,
            _ => characters.horizontal,
        })
    }

    /// One row, two characters a cell so that the maze looks square.
    pub fn row(&self, row: u32) -> String {
        let mut text = String::new();
        for column in 0..self.grid.columns() {
            let cell = Cell::new(row, column);
            text.push(self.left_half(cell));
            text.push(self.right_half(cell));
        }
        text.truncate(text.trim_end().len());
        text
    }

    pub fn rows(&self) -> impl Iterator<Item = String> {
        (0..self.grid.rows()).map(|row| self.row(row))
    }

    fn left_half(&self, cell: Cell) -> char {
        match self.grid.tile(cell) {
            Tile::Open => self.line(cell).or(self.fill(cell).map(Fill::character)).unwrap_or(OPEN_CELL),
            tile => tile.symbol(),
        }
    }

    fn right_half(&self, cell: Cell) -> char {
        let is_end = |cell: Cell| cell == self.grid.start() || cell == self.grid.door();
        // No cell lies between S and a door just above or below it, so that line goes round their right.
        let joins_ends = |direction| self.leaves(cell, direction) && is_end(cell) && is_end(cell.step(direction));
        if self.leaves(cell, Direction::Right) {
            self.horizontal_line()
        } else if joins_ends(Direction::Down) {
            self.line_characters().down_left
        } else if joins_ends(Direction::Up) {
            self.line_characters().up_left
        } else if self.fill(cell) == Some(Fill::Square) {
            Fill::Square.character()
        } else {
            ' '
        }
    }
}
