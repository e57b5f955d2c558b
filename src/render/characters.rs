//! A drawing in characters. An escape is a solid line, and any other path is a trail of arrows.

use super::drawing::{Drawing, Fill};
use super::messages::arrow;
use crate::maze::{Cell, Direction, Path, Tile};

const OPEN_CELL: char = '·';
/// A cell is two characters wide, so that the maze looks square.
const CELL_WIDTH: usize = 2;
const BETWEEN_PICTURES: &str = "  ";

/// One copy of the grid, with at most one path on it. Two paths on one copy would cross.
pub struct Picture<'a> {
    drawing: &'a Drawing<'a>,
    /// For each cell of the grid. Empty without a path.
    links: Vec<Links>,
}

/// The directions from a cell to its neighbours on the path.
#[derive(Clone, Copy, Default)]
struct Links {
    previous: Option<Direction>,
    next: Option<Direction>,
}

impl Fill {
    pub(super) fn character(self) -> char {
        match self {
            Self::Square => '░',
            Self::Dot => '●',
            Self::Dead => '○',
        }
    }
}

impl Drawing<'_> {
    /// The most columns that are still drawn in characters beside other text.
    pub const MAX_COLUMNS: u32 = 40;

    /// One for each path, or one for a set of cells.
    pub fn pictures(&self) -> Vec<Picture<'_>> {
        let pictures: Vec<Picture> = self.paths().map(|path| Picture::of_path(self, path)).collect();
        if pictures.is_empty() { vec![Picture { drawing: self, links: Vec::new() }] } else { pictures }
    }

    pub fn columns(&self) -> u32 {
        self.grid.columns()
    }

    /// How many characters its pictures take, side by side.
    pub fn width(&self) -> usize {
        let pictures = self.paths().count().max(1);
        pictures * CELL_WIDTH * self.grid.columns() as usize + (pictures - 1) * BETWEEN_PICTURES.len()
    }

    pub fn rows(&self) -> impl Iterator<Item = String> {
        let pictures = self.pictures();
        (0..self.grid.rows()).map(move |row| side_by_side(&pictures, row).trim_end().into())
    }
}

/// One row of each picture. All rows have the same width.
pub fn side_by_side(pictures: &[Picture], row: u32) -> String {
    pictures.iter().map(|picture| picture.row(row)).collect::<Vec<_>>().join(BETWEEN_PICTURES)
}

impl<'a> Picture<'a> {
    fn of_path(drawing: &'a Drawing<'a>, path: &Path) -> Self {
        let grid = drawing.grid;
        let mut links = vec![Links::default(); grid.tiles().len()];
        for step in path.cells().windows(2) {
            links[grid.index(step[0])].next = step[0].direction_to(step[1]);
            links[grid.index(step[1])].previous = step[1].direction_to(step[0]);
        }
        Self { drawing, links }
    }

    fn links(&self, cell: Cell) -> Links {
        self.links.get(self.drawing.grid.index(cell)).copied().unwrap_or_default()
    }

    fn is_linked(&self, cell: Cell, direction: Direction) -> bool {
        let links = self.links(cell);
        [links.previous, links.next].contains(&Some(direction))
    }

    /// Whether a solid line joins this cell to the one on its left.
    pub fn has_line_on_left(&self, cell: Cell) -> bool {
        self.drawing.is_escape() && self.is_linked(cell, Direction::Left)
    }

    /// What shows the path on a cell that it crosses. S and D keep their letters.
    pub fn path_character(&self, cell: Cell) -> Option<char> {
        let Links { previous: Some(_), next: Some(next) } = self.links(cell) else { return None };
        if !self.drawing.is_escape() {
            return Some(arrow(next));
        }
        let sides = [Direction::Up, Direction::Down, Direction::Left].map(|side| self.is_linked(cell, side));
        Some(match sides {
            [true, true, _] => '│',
            [true, _, true] => '┘',
            [true, ..] => '└',
            [_, true, true] => '┐',
            [_, true, _] => '┌',
            _ => '─',
        })
    }

    fn row(&self, row: u32) -> String {
        let cells = (0..self.drawing.grid.columns()).map(|column| Cell::new(row, column));
        cells.flat_map(|cell| [self.left_half(cell), self.right_half(cell)]).collect()
    }

    fn left_half(&self, cell: Cell) -> char {
        match self.drawing.grid.tile(cell) {
            Tile::Open => {
                self.path_character(cell).or(self.drawing.fill(cell).map(Fill::character)).unwrap_or(OPEN_CELL)
            }
            tile => tile.symbol(),
        }
    }

    fn right_half(&self, cell: Cell) -> char {
        let grid = self.drawing.grid;
        let is_escape = self.drawing.is_escape();
        // A path of one step has no cell between S and D, so it is drawn at their right.
        let only_step = self.links(grid.start()).next.filter(|&step| grid.start().step(step) == grid.door());
        let is_one_step = |direction: Direction| only_step.is_some() && self.is_linked(cell, direction);
        match only_step {
            _ if is_escape && self.is_linked(cell, Direction::Right) => '─',
            _ if is_escape && is_one_step(Direction::Down) => '┐',
            _ if is_escape && is_one_step(Direction::Up) => '┘',
            Some(step) if is_one_step(Direction::Right) || is_one_step(Direction::Down) => arrow(step),
            _ if self.drawing.fill(cell) == Some(Fill::Square) => Fill::Square.character(),
            _ => ' ',
        }
    }
}
