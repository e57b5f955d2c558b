//! The engines. Each looks at one block, and adds to its facts either routes or proofs that there are none.

mod bitboard;
mod cover;
mod flow;
mod frontier;
mod grow;
mod period;
mod pieces;
mod rewire;
mod roam;
#[cfg(test)]
mod tests;
mod walk;
mod weave;

pub use bitboard::Bitboard;

use super::board::Board;
use super::facts::Facts;
use super::lengths::Lengths;
use super::meter::{Stopped, WorkMeter};
use super::route::Route;
use crate::maze::Direction;

pub struct Engine {
    /// `Ok` means that more work would not help, and [`Stopped`] asks for a turn in the next round.
    pub run: fn(&mut Task, &mut WorkMeter) -> Result<(), Stopped>,
    /// Units of work for each cell of the block, in the first round.
    share: u64,
    /// What each round multiplies that by.
    growth: u64,
}

pub const GROW: Engine = Engine { run: grow::run, share: 200, growth: 2 };

/// In the order of their turns.
pub const ENGINES: [Engine; 8] = [
    GROW,
    Engine { run: bitboard::run, share: 400, growth: 2 },
    Engine { run: flow::run, share: 50, growth: 4 },
    Engine { run: period::run, share: 20, growth: 2 },
    Engine { run: weave::run, share: 200, growth: 3 },
    Engine { run: walk::run, share: 20, growth: 3 },
    Engine { run: frontier::run, share: 2000, growth: 4 },
    Engine { run: roam::run, share: 600, growth: 3 },
];

const _: () = assert!(ENGINES.len() <= u8::BITS as usize, "a chain keeps a bit for each engine");

impl Engine {
    pub fn allowance(&self, cells: usize, round: u32) -> u64 {
        (self.share * cells as u64).saturating_mul(self.growth.saturating_pow(round))
    }
}

/// The lengths that are asked of a block. From one turn to the next, what is wanted only shrinks.
pub struct Goal {
    /// Those that bear on the question.
    pub useful: Lengths,
    /// Those of which any one would settle it.
    pub enough: Lengths,
}

impl Goal {
    pub fn all(useful: Lengths) -> Self {
        Self { useful, enough: Lengths::default() }
    }

    pub fn is_met(&self, facts: &Facts) -> bool {
        !self.enough.intersection(facts.found()).is_empty()
    }

    /// The lengths that are still worth work.
    pub fn wanted(&self, facts: &Facts) -> Lengths {
        if self.is_met(facts) { Lengths::default() } else { facts.open().intersection(&self.useful) }
    }
}

/// One engine's turn on one block.
pub struct Task<'a> {
    pub board: &'a Board,
    pub shortest: &'a [Direction],
    pub facts: &'a mut Facts,
    pub goal: &'a Goal,
    /// Counts from 0. It seeds random choices, so that each turn tries something new.
    pub round: u32,
}

impl Task<'_> {
    fn wanted(&self) -> Lengths {
        self.goal.wanted(self.facts)
    }

    /// The wanted lengths that are longer than any found.
    fn wanted_above(&self) -> Lengths {
        self.wanted().within(self.facts.longest_found(), u32::MAX)
    }

    fn longest_route(&self) -> &[Direction] {
        self.facts.longest_route().map_or(self.shortest, Vec::as_slice)
    }

    /// Keeps a route even if time has just run out. It is checked here, because its lengths are soon called feasible.
    fn add(&mut self, route: Route, meter: &mut WorkMeter) -> Result<(), Stopped> {
        let work = 4 * route.len();
        let is_legal = self.board.is_route(&route, &mut meter.untimed())?;
        debug_assert!(is_legal, "an engine gave an illegal route");
        if is_legal {
            let before = self.facts.heap_bytes();
            self.facts.add(route, &mut meter.untimed())?;
            meter.keep(before, self.facts.heap_bytes())?;
        }
        meter.spend(work)
    }
}
