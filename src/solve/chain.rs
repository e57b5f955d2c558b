//! Splits a grid into its chain of blocks, and gives the engines turns on each until the question is settled.

use std::ops::ControlFlow;

use super::Budget;
use super::blocks::Blocks;
use super::board::Board;
use super::engines::{ENGINES, Goal, Task};
use super::facts::Facts;
use super::findings::Findings;
use super::lengths::Lengths;
use super::meter::{Stopped, WorkMeter};
use super::outline::Outline;
use super::route::Route;
use super::sums::Sums;

pub struct Chain {
    board: Board,
    blocks: Blocks,
    outline: Outline,
    /// A shortest route. It passes through every block.
    spine: Route,
    /// From here on, one item for each block. This is how many moves of the spine come before it.
    offsets: Vec<u32>,
    facts: Vec<Facts>,
    /// A bit for each engine that has nothing more to say.
    retired: Vec<u8>,
}

impl Chain {
    pub fn new(board: Board, blocks: Blocks, spine: Route, meter: &mut WorkMeter) -> Result<Self, Stopped> {
        let (mut cell, mut index) = (board.start, 0);
        let mut walk_to = |end: u32| {
            while cell != end as usize {
                cell = board.step(cell, spine[index]);
                index += 1;
            }
            index as u32
        };
        let (mut offsets, mut facts) = (Vec::new(), Vec::with_capacity(blocks.chain.len()));
        for block in &blocks.chain {
            meter.spend(16)?;
            let [entry, exit] = block.ends.map(&mut walk_to);
            offsets.push(entry);
            facts.push(Facts::new(blocks.outline_of(block, exit - entry)));
        }
        let outline = blocks.outline(&board, spine.len() as u32);
        Ok(Self { retired: vec![0; facts.len()], board, blocks, outline, spine, offsets, facts })
    }

    /// Works until `steps` is settled, or every length if there is none, or the budget is spent.
    pub fn search(mut self, steps: Option<u32>, budget: &Budget) -> Findings {
        let extra = steps.map(|steps| steps - self.outline.shortest);
        let mut meter = WorkMeter::new(budget);
        for round in 0.. {
            let mut has_worked = false;
            let turns = (0..ENGINES.len()).try_for_each(|engine| {
                has_worked |= self.take_turn(Turn { engine, round }, extra, budget, &mut meter)?;
                ControlFlow::Continue(())
            });
            if turns.is_break() || !has_worked {
                break;
            }
        }
        let sums = sum(&self.facts, budget);
        Findings { outline: self.outline, spine: self.spine, offsets: self.offsets, facts: self.facts, sums }
    }

    /// Runs one engine on every block that needs it, and says if there was any. Breaks when the search is over.
    fn take_turn(
        &mut self,
        turn: Turn,
        extra: Option<u32>,
        budget: &Budget,
        meter: &mut WorkMeter,
    ) -> ControlFlow<(), bool> {
        let Some(largest) = (0..self.facts.len()).max_by_key(|&index| self.blocks.chain[index].cells.len()) else {
            return ControlFlow::Break(());
        };
        let most = |facts: &Facts| facts.possible().max().unwrap_or(0) - facts.shortest;
        let most_in_all: u32 = self.facts.iter().map(most).sum();
        let mut has_worked = false;
        for index in (0..self.facts.len()).filter(|&index| index != largest) {
            let facts = &self.facts[index];
            let (low, high) = match extra {
                Some(extra) => (extra.saturating_sub(most_in_all - most(facts)), extra),
                None => (0, most(facts)),
            };
            let goal = Goal::all(Lengths::span(facts.shortest + low, facts.shortest + high));
            has_worked |= self.run(turn, index, &goal, meter)?;
        }
        // The largest block comes last, and is asked only for what would complete the others.
        let goal = self.goal_of(largest, extra, budget);
        has_worked |= self.run(turn, largest, &goal, meter)?;
        let facts = &self.facts[largest];
        let is_settled = goal.is_met(facts) || facts.possible().intersection(&goal.useful).is_empty();
        if is_settled { ControlFlow::Break(()) } else { ControlFlow::Continue(has_worked) }
    }

    fn goal_of(&mut self, index: usize, extra: Option<u32>, budget: &Budget) -> Goal {
        let Some(extra) = extra else { return Goal::all(self.facts[index].possible()) };
        let total = self.facts[index].shortest + extra;
        let last = self.facts.len() - 1;
        self.facts.swap(index, last);
        let others = sum(&self.facts[..last], budget);
        self.facts.swap(index, last);
        Goal { useful: others.possible.taken_from(total), enough: others.found.taken_from(total) }
    }

    /// Runs one engine on one block, and says if there was anything for it to do. Breaks when the budget is spent.
    fn run(&mut self, turn: Turn, index: usize, goal: &Goal, meter: &mut WorkMeter) -> ControlFlow<(), bool> {
        let (block, facts) = (&self.blocks.chain[index], &mut self.facts[index]);
        let (engine, bit) = (&ENGINES[turn.engine], 1 << turn.engine);
        let mut has_worked = false;
        if self.retired[index] & bit == 0 && !goal.wanted(facts).is_empty() {
            let cells = &self.blocks.cells[block.cells.clone()];
            let Ok(board) = self.board.crop(cells, block.ends, &mut meter.untimed()) else {
                return ControlFlow::Break(());
            };
            let shortest = &self.spine[self.offsets[index] as usize..][..facts.shortest as usize];
            meter.allow(engine.allowance(board.cells, turn.round));
            if (engine.run)(&mut Task { board: &board, shortest, facts, goal, round: turn.round }, meter).is_ok() {
                self.retired[index] |= bit;
            }
            has_worked = true;
        }
        meter.allow(u64::MAX);
        if meter.is_spent() || meter.spend(32).is_err() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(has_worked)
        }
    }
}

#[derive(Clone, Copy)]
struct Turn {
    engine: usize,
    round: u32,
}

/// Adding up is nearly always quick, and without it the work on the blocks is lost, so it may run a little late.
fn sum(blocks: &[Facts], budget: &Budget) -> Sums {
    Sums::new(blocks, &mut WorkMeter::with_grace(budget, 1_000_000 + 64 * blocks.len() as u64))
}
