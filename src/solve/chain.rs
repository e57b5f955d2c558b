//! Splits a grid into its chain of blocks, and gives the engines turns on each until the question is settled.

use fixedbitset::FixedBitSet;

use super::block_lengths::BlockLengths;
use super::blocks::Blocks;
use super::bounds::Bounds;
use super::bug::Bug;
use super::engines::{ENGINES, Engine, Goal, Suspended, Task, TurnEnd};
use super::lengths::LengthSet;
use super::padded_grid::PaddedGrid;
use super::route::Route;
use super::search_result::SearchResult;
use super::sums::Sums;
use crate::budget::{Budget, Stopped, WorkMeter};

/// Adding up the blocks is nearly always quick, and without it the work on them is lost. So it may do this much work
/// after the deadline, and [`SUM_GRACE_PER_BLOCK`] more for each block.
const SUM_GRACE: u64 = 1_000_000;
const SUM_GRACE_PER_BLOCK: u64 = 64;

pub struct Chain {
    grid: PaddedGrid,
    blocks: Blocks,
    bounds: Bounds,
    /// It passes through every block.
    shortest_route: Route,
    /// For each block, how many moves of the shortest route come before it.
    offsets: Vec<u32>,
    /// For each block, what is known of its lengths.
    known: Vec<BlockLengths>,
}

impl Chain {
    pub fn new(
        grid: PaddedGrid,
        blocks: Blocks,
        shortest_route: Route,
        meter: &mut WorkMeter,
    ) -> Result<Self, Stopped> {
        let mut cell = grid.start;
        let mut moves = 0;
        let mut moves_to = |end: u32| {
            while cell != end as usize {
                cell = grid.step(cell, shortest_route[moves]);
                moves += 1;
            }
            moves as u32
        };
        let mut offsets = Vec::new();
        let mut known = Vec::with_capacity(blocks.chain.len());
        for block in &blocks.chain {
            meter.spend(16)?;
            let [entry, exit] = block.ends.map(&mut moves_to);
            offsets.push(entry);
            known.push(BlockLengths::new(blocks.bounds_of(block, exit - entry)));
        }
        let bounds = blocks.bounds(&grid, shortest_route.len() as u32);
        Ok(Self { grid, blocks, bounds, shortest_route, offsets, known })
    }

    /// Works until `steps` is settled, or every length if there is none, or the budget is spent.
    pub fn search(self, steps: Option<u32>, budget: &Budget) -> Result<SearchResult, Bug> {
        self.search_with(ENGINES, steps, budget)
    }

    pub fn search_with(mut self, engines: &[Engine], steps: Option<u32>, budget: &Budget) -> Result<SearchResult, Bug> {
        let blocks = &self.blocks.chain;
        let mut scheduler = Scheduler {
            largest: (0..blocks.len()).max_by_key(|&block| blocks[block].cells.len()).unwrap_or(0),
            suspended: engines.iter().map(|_| None).collect(),
            extra: steps.map(|steps| steps - self.bounds.shortest),
            retired: FixedBitSet::with_capacity(engines.len() * self.known.len()),
            chain: &mut self,
            engines,
            budget,
            meter: WorkMeter::new(budget),
            round: 0,
            has_worked: false,
            last_engine: None,
        };
        if let Err(Halt::Failed(error)) = scheduler.run() {
            return Err(error);
        }
        let last_engine = scheduler.last_engine;
        let Self { bounds, shortest_route, offsets, known, .. } = self;
        let sums = sum(&known, budget);
        Ok(SearchResult { bounds, shortest_route, offsets, known, sums, last_engine })
    }
}

/// Why a search ends while some engine still has work to do.
enum Halt {
    Settled,
    BudgetSpent,
    Failed(Bug),
}

/// Hands out the turns of one search.
struct Scheduler<'a> {
    chain: &'a mut Chain,
    engines: &'a [Engine],
    /// How many steps more than the shortest route are asked for. `None` asks for every length.
    extra: Option<u32>,
    budget: &'a Budget,
    meter: WorkMeter<'a>,
    round: u32,
    /// The block with the most cells.
    largest: usize,
    /// For each engine, its unfinished work on the largest block. Work on other blocks is not kept, to save memory.
    suspended: Vec<Suspended>,
    /// A bit for each block and engine, set once the engine can learn nothing more about the block.
    retired: FixedBitSet,
    /// Whether any engine has had a turn in this round.
    has_worked: bool,
    last_engine: Option<&'static str>,
}

impl Scheduler<'_> {
    fn run(&mut self) -> Result<(), Halt> {
        if self.chain.known.is_empty() {
            return Ok(());
        }
        loop {
            self.has_worked = false;
            for engine in 0..self.engines.len() {
                self.run_on_every_block(engine)?;
            }
            if !self.has_worked {
                return Ok(());
            }
            self.round += 1;
        }
    }

    fn run_on_every_block(&mut self, engine: usize) -> Result<(), Halt> {
        let largest = self.largest;
        let most_extra = |known: &BlockLengths| known.possible().max().unwrap_or(0) - known.shortest;
        let most_in_all: u32 = self.chain.known.iter().map(most_extra).sum();
        for block in (0..self.chain.known.len()).filter(|&block| block != largest) {
            let known = &self.chain.known[block];
            let most_in_others = most_in_all - most_extra(known);
            let least = self.extra.map_or(0, |extra| extra.saturating_sub(most_in_others));
            let most = self.extra.unwrap_or(most_extra(known));
            let goal = Goal::all(LengthSet::span(known.shortest + least, known.shortest + most));
            self.give_turn(engine, block, &goal)?;
        }
        // The largest block comes last, and is asked only for what would complete the others.
        let goal = self.completing_goal(largest);
        self.give_turn(engine, largest, &goal)?;
        let known = &self.chain.known[largest];
        if goal.is_met(known) || known.possible().intersection(&goal.useful).is_empty() {
            return Err(Halt::Settled);
        }
        Ok(())
    }

    /// The lengths of one block that would make up the total with those of the others.
    fn completing_goal(&mut self, block: usize) -> Goal {
        let known = &mut self.chain.known;
        let Some(extra) = self.extra else { return Goal::all(known[block].possible()) };
        let total = known[block].shortest + extra;
        // With this block at the end for a moment, the others are one slice.
        let last = known.len() - 1;
        known.swap(block, last);
        let others = sum(&known[..last], self.budget);
        known.swap(block, last);
        Goal { useful: others.possible.taken_from(total), enough: others.found.taken_from(total) }
    }

    /// Runs one engine on one block, if there is anything for it to do.
    fn give_turn(&mut self, engine: usize, block: usize, goal: &Goal) -> Result<(), Halt> {
        let Chain { grid, blocks, shortest_route, offsets, known, .. } = &mut *self.chain;
        let retired_bit = block * self.engines.len() + engine;
        let suspended = &mut self.suspended[engine];
        let engine = &self.engines[engine];
        let known = &mut known[block];
        if !self.retired[retired_bit] && !goal.wanted(known).is_empty() {
            let cells = &blocks.cells[blocks.chain[block].cells.clone()];
            let cropped = grid.crop(cells, blocks.chain[block].ends, &mut self.meter.untimed());
            let grid = cropped.map_err(|Stopped| Halt::BudgetSpent)?;
            let shortest_route = &shortest_route[offsets[block] as usize..][..known.shortest as usize];
            self.meter.allow(engine.allowance(grid.cells, self.round));
            let mut task = Task::new(&grid, shortest_route, known, goal, self.round);
            if block == self.largest {
                task = task.resuming(suspended);
            }
            if engine.take_turn(task, &mut self.meter).map_err(Halt::Failed)? == TurnEnd::Retired {
                self.retired.insert(retired_bit);
            }
            self.has_worked = true;
            self.last_engine = Some(engine.name);
        }
        self.meter.allow(u64::MAX);
        if self.meter.is_spent() || self.meter.spend(32).is_err() {
            return Err(Halt::BudgetSpent);
        }
        Ok(())
    }
}

fn sum(blocks: &[BlockLengths], budget: &Budget) -> Sums {
    let grace = SUM_GRACE + SUM_GRACE_PER_BLOCK * blocks.len() as u64;
    Sums::new(blocks, &mut WorkMeter::with_grace(budget, grace))
}
