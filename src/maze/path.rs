//! The witness of a YES.

use smallvec::{SmallVec, smallvec};

use super::{Cell, Grid, Tile};

/// A legal walk from start to door. The only way to get one is [`Path::checked`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path(Vec<Cell>);

impl Path {
    /// The rules of the puzzle, kept plain on purpose: every YES rests on this function.
    pub fn checked(grid: &Grid, cells: Vec<Cell>) -> Option<Self> {
        let mut visited: SmallVec<[bool; 64]> = smallvec![false; grid.tiles().len()];
        let mut is_fresh =
            |&cell: &Cell| grid.tile(cell) != Tile::Wall && !std::mem::replace(&mut visited[grid.index(cell)], true);
        let legal = cells.first() == Some(&grid.start())
            && cells.last() == Some(&grid.door())
            && cells.iter().all(&mut is_fresh)
            && cells.windows(2).all(|pair| pair[0].manhattan(pair[1]) == 1);
        legal.then_some(Self(cells))
    }

    /// Where the dog stands at each second, from 0.
    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    pub fn steps(&self) -> u32 {
        self.0.len() as u32 - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_legal(cells: &[(u32, u32)]) -> bool {
        let grid = Grid::sketch("S.X/..D/...").unwrap();
        Path::checked(&grid, cells.iter().map(|&(row, column)| Cell::new(row, column)).collect()).is_some()
    }

    #[test]
    fn only_legal_walks_are_paths() {
        assert!(is_legal(&[(0, 0), (0, 1), (1, 1), (1, 2)]));
        assert!(!is_legal(&[]));
        assert!(!is_legal(&[(0, 1), (1, 1), (1, 2)]), "does not begin at S");
        assert!(!is_legal(&[(0, 0), (0, 1), (1, 1)]), "does not end at D");
        assert!(!is_legal(&[(0, 0), (0, 1), (0, 2), (1, 2)]), "crosses a wall");
        assert!(!is_legal(&[(0, 0), (1, 1), (1, 2)]), "moves diagonally");
        assert!(!is_legal(&[(0, 0), (0, 1), (0, 0), (1, 0), (1, 1), (1, 2)]), "returns to S");
        assert!(!is_legal(&[(0, 0), (1, 0), (1, 1), (1, 2), (2, 2), (1, 2)]), "passes the door");
        assert!(!is_legal(&[(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (2, 3), (1, 3), (1, 2)]), "leaves the grid");
    }
}
