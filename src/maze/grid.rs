//! A rectangle of tiles with one start and one door.

use std::fmt::{self, Write};
use std::sync::Arc;

use super::Cell;

/// The most cells that a grid may have.
pub const MAX_CELLS: usize = 4_000_000;
const MAX_INLINE_TILES: usize = 36;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Tile {
    Open = b'.',
    Wall = b'X',
    Start = b'S',
    Door = b'D',
}

impl Tile {
    /// The tile that the judge writes as `symbol`.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        match symbol {
            '.' => Some(Self::Open),
            'X' => Some(Self::Wall),
            'S' => Some(Self::Start),
            'D' => Some(Self::Door),
            _ => None,
        }
    }

    pub fn symbol(self) -> char {
        char::from(self as u8)
    }
}

/// Cheap to clone, however large it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    rows: u32,
    columns: u32,
    start: Cell,
    door: Cell,
    tiles: Tiles,
}

/// A grid of HDU's size needs no allocation of its own, which makes a large file quicker to read.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Tiles {
    /// The tiles that are left over are walls.
    Inline([Tile; MAX_INLINE_TILES]),
    Shared(Arc<[Tile]>),
}

impl Tiles {
    fn new(tiles: &[Tile]) -> Self {
        let mut inline = [Tile::Wall; MAX_INLINE_TILES];
        let Some(used) = inline.get_mut(..tiles.len()) else { return Self::Shared(tiles.into()) };
        used.copy_from_slice(tiles);
        Self::Inline(inline)
    }
}

impl Grid {
    /// A grid from its tiles, row by row. `None` unless they fill whole rows, number at most
    /// [`MAX_CELLS`], and hold exactly one start and one door.
    pub fn new(columns: u32, tiles: &[Tile]) -> Option<Self> {
        let width = columns as usize;
        if width == 0 || tiles.len() > MAX_CELLS || !tiles.len().is_multiple_of(width) {
            return None;
        }
        let mut start = Sighting::default();
        let mut door = Sighting::default();
        for (&tile, index) in tiles.iter().zip(0..) {
            start.add(tile == Tile::Start, index);
            door.add(tile == Tile::Door, index);
        }
        let start = start.only_cell(columns)?;
        let door = door.only_cell(columns)?;
        Some(Self { rows: tiles.len() as u32 / columns, columns, start, door, tiles: Tiles::new(tiles) })
    }

    /// A grid from rows in the judge's symbols with `/` between them, such as `SD./X..`.
    #[cfg(test)]
    pub fn sketch(rows: &str) -> Option<Self> {
        let width = rows.split('/').next()?.len();
        let tiles: Option<Vec<Tile>> = rows.split('/').flat_map(str::chars).map(Tile::from_symbol).collect();
        Self::new(width as u32, &tiles?).filter(|_| rows.split('/').all(|row| row.len() == width))
    }

    pub fn rows(&self) -> u32 {
        self.rows
    }

    pub fn columns(&self) -> u32 {
        self.columns
    }

    pub fn start(&self) -> Cell {
        self.start
    }

    pub fn door(&self) -> Cell {
        self.door
    }

    /// Row by row.
    pub fn tiles(&self) -> &[Tile] {
        match &self.tiles {
            Tiles::Inline(tiles) => &tiles[..(self.rows * self.columns) as usize],
            Tiles::Shared(tiles) => tiles,
        }
    }

    /// Everything outside the grid is wall.
    pub fn tile(&self, cell: Cell) -> Tile {
        if cell.row < self.rows && cell.column < self.columns { self.tiles()[self.index(cell)] } else { Tile::Wall }
    }

    /// Where a cell of this grid is in [`Self::tiles`].
    pub fn index(&self, cell: Cell) -> usize {
        cell.row as usize * self.columns as usize + cell.column as usize
    }

    /// The distance from start to door if there were no walls.
    pub fn manhattan(&self) -> u32 {
        self.start.manhattan(self.door)
    }
}

/// How often a tile has been seen, and where last.
#[derive(Default)]
struct Sighting {
    count: u32,
    index: u32,
}

impl Sighting {
    /// It takes no branch, since the processor cannot guess where in a grid the tile will be.
    fn add(&mut self, is_seen: bool, index: u32) {
        self.count += u32::from(is_seen);
        self.index = std::hint::select_unpredictable(is_seen, index, self.index);
    }

    fn only_cell(self, columns: u32) -> Option<Cell> {
        (self.count == 1).then(|| Cell::new(self.index / columns, self.index % columns))
    }
}

/// Eight tiles a word, because every grid of a file is hashed.
impl std::hash::Hash for Grid {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u32(self.columns);
        for chunk in self.tiles().chunks(8) {
            state.write_u64(chunk.iter().fold(0, |word, &tile| word << 8 | tile as u64));
        }
    }
}

/// The rows in the judge's exact form, each with its newline.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.tiles().chunks(self.columns as usize) {
            for tile in row {
                f.write_char(tile.symbol())?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}
