//! Which cases a slow program still gets, so that its answers can be checked although it cannot finish them all.

use crate::maze::{Cell, Direction, Maze, Tile};
use crate::search::prunes::{free_cells, passes_prunes};

/// An open room of 4 by 4 has this many independent cycles, and a search with no prune finishes it at once.
const MOST_CYCLES: u32 = 9;
/// On a grid of this size with few cycles, only a loop that never ends is slow.
const SMALL_GRID: usize = 64;

/// Lightest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Workload {
    Trivial,
    /// It has few paths, but they may be long.
    Large,
    /// It has many paths.
    NeedsSearch,
    /// A search is slow on it only if it lacks the parity, distance or free-cell prune.
    NeedsPrunes,
}

impl Workload {
    pub fn of(maze: &Maze) -> Self {
        if cycles(maze) > MOST_CYCLES {
            if passes_prunes(maze) { Self::NeedsSearch } else { Self::NeedsPrunes }
        } else if maze.grid.tiles().len() > SMALL_GRID {
            Self::Large
        } else {
            Self::Trivial
        }
    }

    pub fn next_lighter(self) -> Self {
        match self {
            Self::NeedsPrunes => Self::NeedsSearch,
            Self::NeedsSearch => Self::Large,
            Self::Large | Self::Trivial => Self::Trivial,
        }
    }
}

/// The independent cycles among the free cells: the edges, less those of a spanning forest.
fn cycles(maze: &Maze) -> u32 {
    let grid = &maze.grid;
    let mut is_seen: Vec<bool> = grid.tiles().iter().map(|&tile| tile == Tile::Wall).collect();
    let (mut edge_ends, mut regions) = (0, 0);
    for index in 0..is_seen.len() as u32 {
        if std::mem::replace(&mut is_seen[index as usize], true) {
            continue;
        }
        regions += 1;
        let mut pending = vec![Cell::new(index / grid.columns(), index % grid.columns())];
        while let Some(cell) = pending.pop() {
            for next in Direction::ALL.map(|way| cell.step(way)).into_iter().filter(|&it| grid.tile(it) != Tile::Wall) {
                edge_ends += 1;
                if !std::mem::replace(&mut is_seen[grid.index(next)], true) {
                    pending.push(next);
                }
            }
        }
    }
    edge_ends / 2 + regions - free_cells(maze)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_open_room_is_costly() {
        let room = "S..../...../...../....D";
        assert_eq!(Workload::of(&Maze::sketch(room, 9)), Workload::NeedsSearch);
        assert_eq!(Workload::of(&Maze::sketch(room, 8)), Workload::NeedsPrunes);
        assert_eq!(Workload::of(&Maze::sketch("S...X./....X./....X./...DX.", 8)), Workload::Trivial);
        assert_eq!(Workload::of(&Maze::sketch(&format!("S{}D", ".".repeat(99)), 100)), Workload::Large);
    }
}
