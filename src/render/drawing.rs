//! What is drawn for a verdict: the escape path of a YES, or what shows why a case is NO.

use std::borrow::Borrow;

use crate::maze::{Cell, Grid, Maze, Path, Tile};
use crate::solve::{FeasibleLengths, Reason, Verdict, cells_on_routes, nearest_yes, reachable_cells, shortest_path};

pub struct Drawing<'a> {
    pub(super) grid: &'a Grid,
    pub(super) subject: Subject,
}

/// The sets of cells have a flag for each of [`Grid::tiles`].
pub(super) enum Subject {
    Escape(Path),
    /// Paths from S to D that do not take T steps: one, or a shorter and then a longer one.
    OtherPaths(Vec<(Path, PathRank)>),
    Checkerboard,
    ReachableCells(Vec<bool>),
    /// The cells that lie on some path from S to D.
    UsableCells(Vec<bool>),
    /// The usable cells of the checkerboard colour that has too few: that of S, or the other.
    UsableOfColour {
        is_usable: Vec<bool>,
        like_start: bool,
    },
}

/// What is known of a path that is no escape, among all the paths of its grid.
#[derive(Clone, Copy)]
pub(super) enum PathRank {
    Shortest,
    Longest,
    NearestBelow,
    NearestAbove,
    /// A longer search might find one that is nearer to T.
    NearestFound,
}

/// How a cell is marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    /// A dark square of the checkerboard.
    Square,
    /// One of a set of cells.
    Dot,
    /// An open cell that no path from S to D can use.
    Dead,
}

impl<'a> Drawing<'a> {
    /// `None` for an UNKNOWN. `feasible` is called only for a NO that is drawn as its nearest paths.
    pub fn of_verdict<F: Borrow<FeasibleLengths>>(
        maze: &'a Maze,
        verdict: &Verdict,
        feasible: impl FnOnce() -> F,
    ) -> Option<Self> {
        let grid = &maze.grid;
        let reason = match verdict {
            Verdict::Yes(path) => return Some(Self { grid, subject: Subject::Escape(path.clone()) }),
            Verdict::No(reason) => *reason,
            Verdict::Unknown | Verdict::InternalError => return None,
        };
        let subject = match reason {
            Reason::Parity => Subject::Checkerboard,
            Reason::Unreachable => Subject::ReachableCells(reachable_cells(grid)),
            Reason::TooShort { .. } => Subject::OtherPaths(vec![(shortest_path(grid)?, PathRank::Shortest)]),
            Reason::TooFewCells { .. } => Subject::UsableCells(cells_on_routes(grid)),
            Reason::TooFewOfColour { like_start, .. } => {
                Subject::UsableOfColour { is_usable: cells_on_routes(grid), like_start }
            }
            Reason::AboveLongest { .. } | Reason::AboveBound { .. } | Reason::Gap { .. } | Reason::NoPath => {
                Subject::OtherPaths(nearest_paths(maze, reason, feasible().borrow())?)
            }
        };
        Some(Self { grid, subject })
    }

    pub fn is_escape(&self) -> bool {
        matches!(self.subject, Subject::Escape(_))
    }

    /// None for a set of cells. A gap has two, the shorter first.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let (escape, others) = match &self.subject {
            Subject::Escape(path) => (Some(path), &[][..]),
            Subject::OtherPaths(paths) => (None, &paths[..]),
            _ => (None, &[][..]),
        };
        escape.into_iter().chain(others.iter().map(|(path, _)| path))
    }

    pub fn fill(&self, cell: Cell) -> Option<Fill> {
        let index = self.grid.index(cell);
        let is_like_start = cell.manhattan(self.grid.start()).is_multiple_of(2);
        match &self.subject {
            _ if self.grid.tile(cell) == Tile::Wall => None,
            Subject::Checkerboard if is_like_start => Some(Fill::Square),
            Subject::ReachableCells(is_reached) if is_reached[index] => Some(Fill::Dot),
            Subject::UsableCells(is_usable) if is_usable[index] => Some(Fill::Dot),
            Subject::UsableCells(_) => Some(Fill::Dead),
            Subject::UsableOfColour { is_usable, .. } if !is_usable[index] => Some(Fill::Dead),
            Subject::UsableOfColour { like_start, .. } if is_like_start == *like_start => Some(Fill::Square),
            _ => None,
        }
    }

    /// Every cell of the grid, row by row.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.grid.columns();
        (0..self.grid.rows()).flat_map(move |row| (0..columns).map(move |column| Cell::new(row, column)))
    }

    pub(super) fn count(&self, fill: Fill) -> usize {
        self.cells().filter(|&cell| self.fill(cell) == Some(fill)).count()
    }
}

/// The nearest known path on each side of T, or else the shortest.
fn nearest_paths(maze: &Maze, reason: Reason, feasible: &FeasibleLengths) -> Option<Vec<(Path, PathRank)>> {
    let lengths = nearest_yes(maze.steps, feasible.lengths()).into_iter().flatten();
    let mut paths: Vec<Path> = lengths.filter_map(|steps| feasible.path(&maze.grid, steps)).collect();
    if paths.is_empty() {
        paths.push(shortest_path(&maze.grid)?);
    }
    let rank = |steps: u32| match reason {
        Reason::AboveLongest { longest } if steps == longest => PathRank::Longest,
        Reason::Gap { below, .. } if steps == below => PathRank::NearestBelow,
        Reason::Gap { above, .. } if steps == above => PathRank::NearestAbove,
        _ => PathRank::NearestFound,
    };
    let ranked = |path: Path| {
        let rank = rank(path.steps());
        (path, rank)
    };
    Some(paths.into_iter().map(ranked).collect())
}

#[cfg(test)]
mod tests;
