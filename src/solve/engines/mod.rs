//! The engines. Each looks at one block, and adds to what is known of it either routes or proofs that there are none.

mod annealing;
mod augmenting_paths;
mod bitboard;
mod branch_and_cut;
mod components;
mod cycle_merge;
mod dfs;
mod edge_set;
mod flow;
mod forest;
mod frontier;
mod junction_graph;
mod local_detours;
mod period;
#[cfg(test)]
mod tests;
mod tree_detours;
mod walks;

pub use bitboard::{Bitboard, ENGINE as BITBOARD};
pub use local_detours::ENGINE as LOCAL_DETOURS;

use std::any::Any;

use super::block_lengths::BlockLengths;
use super::bug::Bug;
use super::lengths::LengthSet;
use super::padded_grid::PaddedGrid;
use super::route::Route;
use crate::budget::{Stopped, WorkMeter};
use crate::maze::Direction;

/// In the order of their turns.
pub const ENGINES: &[Engine] = &[
    local_detours::ENGINE,
    bitboard::ENGINE,
    flow::ENGINE,
    period::ENGINE,
    walks::ENGINE,
    cycle_merge::ENGINE,
    dfs::ENGINE,
    frontier::ENGINE,
    annealing::ENGINE,
    tree_detours::ENGINE,
    branch_and_cut::ENGINE,
];

pub struct Engine {
    /// What the log calls it.
    pub name: &'static str,
    /// `Ok` means that more work would not help, and [`Stopped`] asks for a turn in the next round.
    run: fn(&mut Task, &mut WorkMeter) -> Result<(), Stopped>,
    /// Its allowance for each cell of the block, in the first round.
    work_per_cell: u64,
    /// What each round multiplies that by.
    growth: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnEnd {
    /// The engine can learn nothing more about this block.
    Retired,
    Unfinished,
}

impl Engine {
    pub fn allowance(&self, cells: usize, round: u32) -> u64 {
        (self.work_per_cell * cells as u64).saturating_mul(self.growth.saturating_pow(round))
    }

    /// After an error, nothing that is known of the block can be trusted.
    pub fn take_turn(&self, mut task: Task, meter: &mut WorkMeter) -> Result<TurnEnd, Bug> {
        let ran = (self.run)(&mut task, meter);
        if let Some(fault) = task.fault {
            return Err(Bug::logged(self.name, fault));
        }
        Ok(if ran.is_ok() { TurnEnd::Retired } else { TurnEnd::Unfinished })
    }
}

/// The lengths that are asked of a block. From one turn to the next, what is wanted only shrinks.
pub struct Goal {
    /// The lengths that could change the answer.
    pub useful: LengthSet,
    /// Finding any one of these settles it.
    pub enough: LengthSet,
}

impl Goal {
    pub fn all(useful: LengthSet) -> Self {
        Self { useful, enough: LengthSet::default() }
    }

    pub fn is_met(&self, known: &BlockLengths) -> bool {
        !self.enough.intersection(known.found()).is_empty()
    }

    /// The lengths that are still worth work.
    pub fn wanted(&self, known: &BlockLengths) -> LengthSet {
        if self.is_met(known) { LengthSet::default() } else { known.open().intersection(&self.useful) }
    }
}

/// One engine's turn on one block.
pub struct Task<'a> {
    grid: &'a PaddedGrid,
    shortest_route: &'a [Direction],
    known: &'a mut BlockLengths,
    goal: &'a Goal,
    /// Counts from 0. It seeds random choices, so that each turn tries something new.
    round: u32,
    /// What the engine did wrong, if it failed a check.
    fault: Option<&'static str>,
    /// Where the engine may leave its work for its next turn on this block.
    suspended: Option<&'a mut Suspended>,
}

/// An engine's unfinished work.
pub type Suspended = Option<Box<dyn Any>>;

impl<'a> Task<'a> {
    pub fn new(
        grid: &'a PaddedGrid,
        shortest_route: &'a [Direction],
        known: &'a mut BlockLengths,
        goal: &'a Goal,
        round: u32,
    ) -> Self {
        Self { grid, shortest_route, known, goal, round, fault: None, suspended: None }
    }

    /// Lets the engine go on from its last turn, if that was given the same place.
    pub fn resuming(self, suspended: &'a mut Suspended) -> Self {
        Self { suspended: Some(suspended), ..self }
    }

    /// What the engine's last turn gave to [`Self::suspend`], if it was kept.
    fn resume<T: Any>(&mut self) -> Option<T> {
        let work = self.suspended.as_mut()?.take()?;
        Some(*work.downcast().ok()?)
    }

    fn suspend<T: Any>(&mut self, work: T) {
        if let Some(suspended) = &mut self.suspended {
            **suspended = Some(Box::new(work));
        }
    }

    fn wanted(&self) -> LengthSet {
        self.goal.wanted(self.known)
    }

    /// The wanted lengths that are longer than any found.
    fn wanted_above(&self) -> LengthSet {
        self.wanted().within(self.known.longest_found(), u32::MAX)
    }

    fn longest_route(&self) -> &[Direction] {
        self.known.longest_route().map_or(self.shortest_route, Vec::as_slice)
    }

    /// Keeps a route even if time has just run out. It is checked here, because its lengths are soon called feasible.
    fn add(&mut self, route: Route, meter: &mut WorkMeter) -> Result<(), Stopped> {
        let work = 4 * route.len();
        if !self.grid.is_route(&route, &mut meter.untimed())? {
            return self.fail("gave an illegal route");
        }
        let bytes_before = self.known.heap_bytes();
        if !self.known.add(route, &mut meter.untimed())? {
            return self.fail("found a length that had been refuted");
        }
        meter.keep(bytes_before, self.known.heap_bytes())?;
        meter.spend(work)
    }

    /// [`Self::add`] for an engine that will go on as if `steps` had been found.
    fn add_exact(&mut self, route: Route, steps: u32, meter: &mut WorkMeter) -> Result<(), Stopped> {
        if route.len() != steps as usize {
            return self.fail("gave a route of the wrong length");
        }
        self.add(route, meter)
    }

    /// Ends the whole search in an internal error, whatever the engine does next.
    fn fail(&mut self, fault: &'static str) -> Result<(), Stopped> {
        self.fault = Some(fault);
        Err(Stopped)
    }
}
