//! The known mistakes in a solution's logic, one to a file.
//!
//! Each stands for many variants: any order of directions, with or without the parity, distance and free-cell prunes.
//! Those prunes never remove a real path, so they can hide a wrong YES but never fix a wrong NO. A model therefore only
//! has to try the variants that are hardest to catch.

mod count_too_tight;
mod door_erased;
mod no_backtrack;
mod parity_suffices;
mod revisits_cells;
mod rows_columns_swapped;
mod searches;
mod shortest_only;
mod stale_door;
mod stale_flag;
mod stale_grid;
mod start_unmarked;
mod through_the_door;
mod within_t;
mod within_t_and_parity;

use fixedbitset::FixedBitSet;

use super::limits::{allow_cycles, longest_path, most_cells};
use super::stale_state::CaseContext;
use super::variants::Variants;
use crate::budget::{Stopped, WorkMeter};
use crate::maze::{Limits, Maze, SolvedCase};
use crate::search::marked_grid::MarkedGrid;
use crate::search::prunes::passes_count;

/// Those that are harder to catch come later.
static MISTAKES: &[Mistake] = &[
    within_t::MISTAKE,
    shortest_only::MISTAKE,
    parity_suffices::MISTAKE,
    within_t_and_parity::MISTAKE,
    start_unmarked::MISTAKE,
    revisits_cells::MISTAKE,
    through_the_door::MISTAKE,
    door_erased::MISTAKE,
    no_backtrack::MISTAKE,
    count_too_tight::MISTAKE,
    rows_columns_swapped::MISTAKE,
    stale_grid::MISTAKE,
    stale_flag::MISTAKE,
    stale_door::MISTAKE,
];

/// A mistake in a solution's logic.
#[derive(Debug)]
pub struct Mistake {
    pub name: &'static str,
    /// One plain sentence on what the solution does.
    pub summary: &'static str,
    /// What to tell the author of a program that answers like this: the cause, and then the fix.
    pub diagnosis: &'static str,
    /// It gives a wrong answer only because of state left over from earlier cases.
    pub is_stale: bool,
    /// Below this T, some variant is always right.
    fewest_steps: u32,
    /// What else the limits must allow for every variant to go wrong.
    needs: fn(&Limits) -> bool,
    model: Model,
}

/// Whether a model says YES, unless its work runs out.
type SaysYes = Result<bool, Stopped>;

#[derive(Debug)]
enum Model {
    /// It is right on every YES.
    WrongYes {
        /// Does every variant say YES to this NO? It is called only for cases that pass the parity and free-cell
        /// prunes.
        always: fn(&CaseContext, &mut WorkMeter) -> SaysYes,
        /// Might some variant say YES to this NO, after these earlier cases? It is called for any NO.
        sometimes: fn(&Maze, &[SolvedCase], &mut WorkMeter) -> SaysYes,
    },
    /// It is right on every NO.
    WrongNo {
        variants: usize,
        /// Does the variant with this number still say YES to this YES?
        says_yes: fn(&mut MarkedGrid, usize, &mut WorkMeter) -> SaysYes,
        /// On any other maze the program may answer anything, and the audit counts nothing against it.
        is_predictable: fn(&Maze) -> bool,
    },
}

impl Mistake {
    pub fn all() -> &'static [Self] {
        MISTAKES
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        MISTAKES.iter().find(|mistake| mistake.name == name)
    }

    /// False if some variant is right on every case within the limits, as when all grids have the same size.
    pub fn can_be_caught(&self, limits: &Limits) -> bool {
        let has_steps = longest_path(limits) >= self.fewest_steps.max(*limits.steps.start());
        // On a 2x2 grid the prunes alone find every NO.
        let is_two_by_two = most_cells(limits) == 4 && allow_cycles(limits);
        let is_pruned_away = is_two_by_two && matches!(self.model, Model::WrongYes { .. });
        let lacks_earlier_cases = self.is_stale && limits.one_case;
        has_steps && !is_pruned_away && !lacks_earlier_cases && (self.needs)(limits)
    }

    /// The variants that are not sure to get this case wrong.
    pub fn survivors(&self, context: &CaseContext, meter: &mut WorkMeter) -> Result<Variants, Stopped> {
        match self.model {
            Model::WrongYes { always, .. } => {
                let is_searched = !context.yes && context.maze.parity_ok() && passes_count(context.maze);
                Ok(if is_searched && always(context, meter)? { Variants::None } else { Variants::All })
            }
            Model::WrongNo { variants, says_yes, is_predictable } if context.yes && is_predictable(context.maze) => {
                let mut grid = MarkedGrid::metered(context.maze, meter)?;
                let mut survivors = FixedBitSet::with_capacity(variants);
                for variant in 0..variants {
                    survivors.set(variant, says_yes(grid.reset(), variant, meter)?);
                }
                Ok(Variants::from_bits(survivors))
            }
            Model::WrongNo { .. } => Ok(Variants::All),
        }
    }

    /// Whether every one of the `wanted` variants gets this case wrong. It stops at the first that does not.
    pub fn fails(&self, context: &CaseContext, wanted: &Variants, meter: &mut WorkMeter) -> Result<bool, Stopped> {
        match self.model {
            Model::WrongNo { variants, says_yes, is_predictable } if context.yes && is_predictable(context.maze) => {
                let mut grid = MarkedGrid::metered(context.maze, meter)?;
                for variant in (0..variants).filter(|&variant| wanted.contains(variant)) {
                    if says_yes(grid.reset(), variant, meter)? {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
            _ => Ok(self.survivors(context, meter)?.is_empty()),
        }
    }

    /// Whether a variant that is among the [`Self::survivors`] of a case might still get it wrong, after the `earlier`
    /// cases of its run.
    pub fn may_fail(&self, case: &SolvedCase, earlier: &[SolvedCase], meter: &mut WorkMeter) -> Result<bool, Stopped> {
        match self.model {
            Model::WrongYes { sometimes, .. } => Ok(!case.yes && sometimes(&case.maze, earlier, meter)?),
            Model::WrongNo { is_predictable, .. } => Ok(!is_predictable(&case.maze)),
        }
    }
}

impl PartialEq for Mistake {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

#[cfg(test)]
mod tests;
