//! Searches that give up after a while and guess the answer. Only a case that is hard for the search, and that has the
//! other answer, rejects one.

use super::memo::CaseCosts;
use super::room::Room;
use super::textbook_search::one_case_can_cost;
use super::{Cost, SlowSolution, TEXTBOOK, visits_in_time_limit};
use crate::audit::strong_search::{StrongSearch, Style};
use crate::audit::{FileCase, limits};
use crate::budget::{Budget, WorkMeter};
use crate::maze::{Limits, Maze};
use crate::search::prunes::passes_prunes;

/// A case must cost the textbook search this many cells. That is twice what a guessing search enters before it gives
/// up, because our count is an estimate.
pub const HARD_CELLS: u64 = 1_000_000;
/// The strong search gives up after this many forks. A search with only a flood fill needs about a million cells for
/// them.
pub const HARD_FORKS: u64 = 10_000;
/// The limits must allow a case this many times as hard, or too few cases are hard enough.
const HARDEST_CASE_FACTOR: u64 = 2;
/// The time limit must allow this many hard cases, since an honest search has to pass the file.
const MIN_HARD_CASES_IN_TIME: u64 = 40;
/// Cases that are hard for the strong search need about 8x8 cells, and these values of T.
const MIN_STRONG_SIDE: u32 = 8;
const STRONG_STEPS: std::ops::RangeInclusive<u32> = 48..=58;
/// The strong search is not tried on a case whose T is further below the bound. It nearly always finds such a path.
const MAX_SPARE_STEPS: u32 = 6;
/// Nor on a shorter path, which has too few forks.
const MIN_STRONG_STEPS: u32 = 36;
/// The work for all styles on one case. The styles that it does not reach count as not rejected.
const WORK_PER_CASE: u64 = 8_000_000;

pub const SAYS_YES: SlowSolution = SlowSolution {
    name: "gives-up-says-yes",
    summary: "Searches for a while, then gives up and says YES.",
    diagnosis: "It behaves like a search that gives up and says YES. Say YES only when you have found a path. If that \
        is too slow, add checks that stop hopeless paths early.",
    guess: Some(true),
    traps: &[],
    search: TEXTBOOK,
    should_be_rejected: can_be_rejected,
};

pub const SAYS_NO: SlowSolution = SlowSolution {
    name: "gives-up-says-no",
    summary: "Searches for a while, then gives up and says NO.",
    diagnosis: "It behaves like a search that gives up and says NO. Say NO only when the search has ended. If that is \
        too slow, add checks that stop hopeless paths early.",
    guess: Some(false),
    ..SAYS_YES
};

fn can_be_rejected(limits: &Limits) -> bool {
    Guesser::within(limits) == Guesser::Strong
        || visits_in_time_limit(limits) >= MIN_HARD_CASES_IN_TIME * HARD_CELLS
            && one_case_can_cost(HARDEST_CASE_FACTOR * HARD_CELLS, limits)
}

/// The search that comes before the guess.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Guesser {
    /// Its variants are the orders of directions.
    Textbook,
    /// Its variants are the styles of [`StrongSearch`].
    Strong,
}

impl Guesser {
    /// The strongest that cases within the limits can reject.
    pub fn within(limits: &Limits) -> Self {
        let Room { rows, columns } = Room::within(limits);
        let steps = limits::usable(limits).steps;
        let has_steps = steps.contains(STRONG_STEPS.start()) && steps.contains(STRONG_STEPS.end());
        if has_steps && rows.min(columns) >= MIN_STRONG_SIDE { Self::Strong } else { Self::Textbook }
    }

    /// One bit for each variant.
    pub(super) fn variants(self) -> u128 {
        match self {
            Self::Textbook => Cost::ALL_ORDERS,
            Self::Strong => (1 << Style::COUNT) - 1,
        }
    }

    /// Those of the `variants` that give up on this case.
    pub(super) fn gives_up(self, case: &FileCase, variants: u128, costs: &mut CaseCosts) -> u128 {
        if !passes_prunes(&case.maze) {
            return 0;
        }
        match self {
            // The whole search is quicker to estimate than its way to the first path.
            Self::Textbook if costs.until_the_end(&case.maze) < HARD_CELLS => 0,
            Self::Textbook => variants & TEXTBOOK.cost(case, costs).orders_that_reach(HARD_CELLS),
            Self::Strong if case.yes == Some(true) => {
                costs.styles_that_give_up(variants, |styles| styles_that_give_up(&case.maze, styles))
            }
            // A search that finds no path meets the same forks in every style.
            Self::Strong => {
                let gives_up = costs.styles_that_give_up(1, |style| styles_that_give_up(&case.maze, style));
                gives_up * variants
            }
        }
    }
}

/// Those of the `styles` in which the strong search gives up. Each style has one bit.
fn styles_that_give_up(maze: &Maze, styles: u128) -> u128 {
    if maze.steps < MIN_STRONG_STEPS {
        return 0;
    }
    let forks = forks_by_style(maze, (0..Style::COUNT).filter(|style| styles >> style & 1 == 1), HARD_FORKS);
    forks.into_iter().map(|(style, forks)| u128::from(forks == HARD_FORKS) << style).sum()
}

/// The forks that the strong search meets in each of these styles, up to `max_forks`. It leaves out what is too costly
/// to count, and a case that is nearly sure to be easy.
pub fn forks_by_style(maze: &Maze, styles: impl Iterator<Item = usize>, max_forks: u64) -> Vec<(usize, u64)> {
    let budget = Budget::new(std::time::Duration::MAX);
    let meter = &mut WorkMeter::with_allowance(&budget, WORK_PER_CASE);
    let mut search = StrongSearch::new(maze);
    if !search.longest_bound(meter).is_ok_and(|bound| (maze.steps..=maze.steps + MAX_SPARE_STEPS).contains(&bound)) {
        return Vec::new();
    }
    let count = |style| Some((style, search.run(maze.steps, Style::numbered(style), max_forks, meter).ok()?.1));
    styles.map_while(count).collect()
}
