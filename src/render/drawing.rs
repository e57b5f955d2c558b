//! What is drawn for a verdict: the escape path of a YES, or what shows why a case is NO.

use std::borrow::Borrow;

use crate::maze::{Cell, Direction, Grid, Maze, Path, Tile};
use crate::solve::{FeasibleLengths, Reason, Verdict, cells_on_routes, reachable_cells, shortest_path};

pub struct Drawing<'a> {
    pub(super) grid: &'a Grid,
    pub(super) subject: Subject,
    /// For each cell, one bit for each direction in which the path leaves it. Empty without a path.
    links: Vec<u8>,
}

/// The sets of cells have a flag for each of [`Grid::tiles`].
pub(super) enum Subject {
    Escape(Path),
    /// A path from S to D that does not take T steps.
    OtherPath(Path, PathRank),
    Checkerboard,
    ReachableCells(Vec<bool>),
    CellsOnRoutes(Vec<bool>),
    /// The cells on routes, of which too few have one colour: that of S, or the other.
    ScarceColour {
        is_on_route: Vec<bool>,
        like_start: bool,
    },
}

/// What is known of a path that is no escape, among all the paths of its grid.
#[derive(Clone, Copy)]
pub(super) enum PathRank {
    Shortest,
    Longest,
    Nearest,
    /// A longer search might find one that is nearer to T.
    NearestFound,
}

/// How a cell is picked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    /// A dark square of the checkerboard.
    Square,
    /// One of a set of cells.
    Dot,
    /// An open cell that lies on no route.
    Dead,
}

const fn bit(direction: Direction) -> u8 {
    1 << direction as u8
}

impl<'a> Drawing<'a> {
    /// An escape path.
    pub fn new(grid: &'a Grid, path: &Path) -> Self {
        Self::with_subject(grid, Subject::Escape(path.clone()))
    }

    /// `None` for an UNKNOWN. `feasible` is called only for a NO that is drawn as its nearest path.
    pub fn of_verdict<F: Borrow<FeasibleLengths>>(
        maze: &'a Maze,
        verdict: &Verdict,
        feasible: impl FnOnce() -> F,
    ) -> Option<Self> {
        let grid = &maze.grid;
        let reason = match verdict {
            Verdict::Yes(path) => return Some(Self::new(grid, path)),
            Verdict::No(reason) => *reason,
            Verdict::Unknown | Verdict::InternalError => return None,
        };
        let subject = match reason {
            Reason::Parity => Subject::Checkerboard,
            Reason::Unreachable => Subject::ReachableCells(reachable_cells(grid)),
            Reason::TooShort { .. } => Subject::OtherPath(shortest_path(grid)?, PathRank::Shortest),
            Reason::TooFewCells { .. } => Subject::CellsOnRoutes(cells_on_routes(grid)),
            Reason::TooFewOfColour { like_start, .. } => {
                Subject::ScarceColour { is_on_route: cells_on_routes(grid), like_start }
            }
            Reason::AboveLongest { .. } | Reason::AboveBound { .. } | Reason::Gap { .. } | Reason::NoPath => {
                nearest_path(maze, reason, feasible().borrow())?
            }
        };
        Some(Self::with_subject(grid, subject))
    }

    fn with_subject(grid: &'a Grid, subject: Subject) -> Self {
        let mut links = Vec::new();
        if let Subject::Escape(path) | Subject::OtherPath(path, _) = &subject {
            links.resize(grid.tiles().len(), 0);
            for step in path.cells().windows(2) {
                let Some(direction) = step[0].direction_to(step[1]) else { continue };
                links[grid.index(step[0])] |= bit(direction);
                links[grid.index(step[1])] |= bit(direction.opposite());
            }
        }
        Self { grid, subject, links }
    }

    pub fn is_escape(&self) -> bool {
        matches!(self.subject, Subject::Escape(_))
    }

    /// Whether the path goes from this cell to its neighbour in that direction, or comes from there.
    pub fn leaves(&self, cell: Cell, direction: Direction) -> bool {
        self.links.get(self.grid.index(cell)).is_some_and(|links| links & bit(direction) != 0)
    }

    pub fn fill(&self, cell: Cell) -> Option<Fill> {
        let index = self.grid.index(cell);
        let is_like_start = cell.manhattan(self.grid.start()).is_multiple_of(2);
        match &self.subject {
            Subject::Checkerboard if is_like_start => Some(Fill::Square),
            _ if self.grid.tile(cell) == Tile::Wall => None,
            Subject::ReachableCells(is_reached) if is_reached[index] => Some(Fill::Dot),
            Subject::CellsOnRoutes(is_on_route) if is_on_route[index] => Some(Fill::Dot),
            Subject::CellsOnRoutes(_) => Some(Fill::Dead),
            Subject::ScarceColour { is_on_route, .. } if !is_on_route[index] => Some(Fill::Dead),
            Subject::ScarceColour { like_start, .. } if is_like_start == *like_start => Some(Fill::Square),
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

/// Of two that are as near to T, the shorter.
fn nearest_path(maze: &Maze, reason: Reason, feasible: &FeasibleLengths) -> Option<Subject> {
    let distance = |steps: u32| steps.abs_diff(maze.steps);
    let nearest = feasible.lengths().min_by_key(|&steps| distance(steps));
    let path = nearest.and_then(|steps| feasible.path(&maze.grid, steps)).or_else(|| shortest_path(&maze.grid))?;
    let rank = match reason {
        Reason::AboveLongest { longest } if path.steps() == longest => PathRank::Longest,
        Reason::Gap { below, above } if distance(path.steps()) == distance(below).min(distance(above)) => {
            PathRank::Nearest
        }
        _ => PathRank::NearestFound,
    };
    Some(Subject::OtherPath(path, rank))
}

#[cfg(test)]
mod tests;
