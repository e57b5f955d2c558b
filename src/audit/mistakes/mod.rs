//! The known wrong solutions.
//!
//! Each stands for many variants: any order of directions, with or without the parity, distance and free-cell prunes.
//! Those prunes are sound, so they can hide a wrong YES but never mend a wrong NO. A model therefore only has to try
//! the variants that are hardest to catch.

mod board;
mod leftovers;
mod searches;
mod slow;
mod variants;

use board::{Board, ORDERS};
pub use leftovers::{CaseContext, StaleState};
pub use slow::{CELLS_PER_FILE, cells_entered, is_cheap, is_dear};
pub use variants::Variants;

use super::meter::{Meter, Spent};
use crate::maze::{Limits, Maze, Tile};

/// A fault in a solution's logic.
#[derive(Debug)]
pub struct Mistake {
    pub name: &'static str,
    /// One plain sentence on what the solution does.
    pub summary: &'static str,
    /// It shows on a case only because of the cases before it.
    pub is_stale: bool,
    /// Below this T, some variant is always right.
    fewest_steps: u32,
    can_show: fn(&Limits) -> bool,
    model: Model,
}

#[derive(Debug)]
enum Model {
    /// Given a NO that gets past all three prunes: does the solution say YES?
    WrongYes(fn(&CaseContext, &mut Meter) -> Result<bool, Spent>),
    /// Given a YES: does the variant with this number, below the count, still say so?
    WrongNo(usize, fn(&mut Board, usize, &mut Meter) -> Result<bool, Spent>),
}

static MISTAKES: &[Mistake] = &[
    Mistake::new(
        "within-t",
        "Searches breadth-first, and says YES if the door is at most T away.",
        Model::WrongYes(searches::within_t),
    )
    .needs_steps(3),
    Mistake::new(
        "shortest-only",
        "Says YES only if the shortest path takes exactly T.",
        Model::WrongNo(1, searches::shortest_only),
    )
    .needs_steps(3)
    .only_if(has_rings),
    Mistake::new(
        "parity-suffices",
        "Says YES whenever parity and the Manhattan distance allow it.",
        Model::WrongYes(|_, _| Ok(true)),
    )
    .needs_steps(2),
    Mistake::new(
        "within-t-and-parity",
        "Says YES if the door is at most T away and the parity matches.",
        Model::WrongYes(searches::within_t),
    )
    .needs_steps(3),
    Mistake::new(
        "start-unmarked",
        "Forgets to mark S as visited, so it can walk back over it.",
        Model::WrongYes(searches::start_unmarked),
    )
    .needs_steps(3),
    Mistake::new(
        "revisits-cells",
        "Marks nothing as visited, so it can pace up and down.",
        Model::WrongYes(searches::revisits_cells),
    )
    .needs_steps(3),
    Mistake::new(
        "through-the-door",
        "Can pass over D and come back to it.",
        Model::WrongYes(searches::through_the_door),
    )
    .needs_steps(3),
    Mistake::new(
        "door-erased",
        "Marks D as visited when it arrives early, and never restores it.",
        Model::WrongNo(ORDERS.len(), searches::door_erased),
    )
    .needs_steps(3)
    .only_if(has_rings),
    Mistake::new(
        "no-backtrack",
        "Never unmarks a cell when it backs out of it.",
        Model::WrongNo(searches::NO_BACKTRACK_VARIANTS, searches::no_backtrack),
    )
    .needs_steps(4)
    .only_if(has_rings),
    Mistake::new(
        "count-too-tight",
        "Counts one free cell too few, so it misses a path that uses them all.",
        Model::WrongNo(1, |board, _, _| Ok(board.maze.steps + 1 < free_cells(board.maze))),
    ),
    Mistake::new(
        "rows-columns-swapped",
        "Uses N for M in its bounds test, so it never enters the right of a wide grid.",
        Model::WrongNo(1, searches::rows_columns_swapped),
    )
    .only_if(|limits| limits.columns.end() > limits.rows.start()),
    Mistake::new(
        "stale-grid",
        "Leaves the cells of an earlier, larger case open around a smaller one.",
        Model::WrongYes(|scene, meter| scene.widened.as_ref().map_or(Ok(false), |maze| meter.solve(maze))),
    )
    .needs_steps(3)
    .stale()
    .only_if(|limits| has_rings(limits) && sizes_differ(limits)),
    Mistake::new(
        "stale-flag",
        "Never resets its \"found\" flag, so one YES spoils the cases after it.",
        Model::WrongYes(|scene, _| Ok(scene.after_a_yes)),
    )
    .needs_steps(2)
    .stale(),
];

impl Mistake {
    const fn new(name: &'static str, summary: &'static str, model: Model) -> Self {
        Self { name, summary, is_stale: false, fewest_steps: 1, can_show: |_| true, model }
    }

    const fn stale(self) -> Self {
        Self { is_stale: true, ..self }
    }

    const fn needs_steps(self, fewest_steps: u32) -> Self {
        Self { fewest_steps, ..self }
    }

    const fn only_if(self, can_show: fn(&Limits) -> bool) -> Self {
        Self { can_show, ..self }
    }

    pub fn all() -> &'static [Self] {
        MISTAKES
    }

    #[cfg(test)]
    pub fn named(name: &str) -> Option<&'static Self> {
        MISTAKES.iter().find(|mistake| mistake.name == name)
    }

    /// False if some variant is right on every case within the limits, as when all grids have the same size.
    pub fn can_show(&self, limits: &Limits) -> bool {
        let cells = limits.rows.end().saturating_mul(*limits.columns.end());
        let longest = cells.saturating_sub(1).min(*limits.steps.end());
        // On a 2x2 grid the prunes alone find every NO.
        let is_pruned_away = matches!(self.model, Model::WrongYes(_)) && cells == 4 && has_rings(limits);
        longest >= self.fewest_steps.max(*limits.steps.start()) && !is_pruned_away && (self.can_show)(limits)
    }

    /// The variants that get this case right.
    pub fn survivors(&self, scene: &CaseContext, meter: &mut Meter) -> Result<Variants, Spent> {
        let Model::WrongNo(count, says_yes) = self.model else {
            return Ok(if self.fails(scene, Variants::ALL, meter)? { Variants::NONE } else { Variants::ALL });
        };
        if !scene.yes {
            return Ok(Variants::ALL);
        }
        let mut board = Board::metered(scene.maze, meter)?;
        let (mut survivors, mut all_survive) = (Variants::NONE, true);
        for variant in 0..count {
            if says_yes(board.reset(), variant, meter)? {
                survivors.insert(variant);
            } else {
                all_survive = false;
            }
        }
        Ok(if all_survive { Variants::ALL } else { survivors })
    }

    /// Whether every one of these variants gets this case wrong.
    pub fn fails(&self, scene: &CaseContext, variants: Variants, meter: &mut Meter) -> Result<bool, Spent> {
        match self.model {
            Model::WrongYes(says_yes) => Ok(!scene.yes && passes_prunes(scene.maze) && says_yes(scene, meter)?),
            Model::WrongNo(..) if !scene.yes => Ok(false),
            Model::WrongNo(count, says_yes) => {
                let mut board = Board::metered(scene.maze, meter)?;
                for variant in (0..count).filter(|&variant| variants.contains(variant)) {
                    if says_yes(board.reset(), variant, meter)? {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
        }
    }
}

impl PartialEq for Mistake {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// In a single row or column there is only one way from S to D.
fn has_rings(limits: &Limits) -> bool {
    *limits.rows.end() > 1 && *limits.columns.end() > 1
}

fn sizes_differ(limits: &Limits) -> bool {
    limits.rows.start() < limits.rows.end() || limits.columns.start() < limits.columns.end()
}

/// S and D included.
pub fn free_cells(maze: &Maze) -> u32 {
    maze.grid.tiles().iter().filter(|&&tile| tile != Tile::Wall).count() as u32
}

/// Whether a solution with the parity, distance and free-cell prunes has to search at all.
pub fn passes_prunes(maze: &Maze) -> bool {
    maze.parity_ok() && maze.grid.manhattan() <= maze.steps && maze.steps < free_cells(maze)
}

#[cfg(test)]
mod tests;
