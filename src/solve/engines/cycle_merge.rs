//! Finds paths near the longest. Alternating paths take in free cells that lie far apart, but they split
//! cycles off the path. The cycles are then spliced back in, wherever one runs beside the path or another cycle.

use fastrand::Rng;

use super::augmenting_paths::AugmentingPaths;
use super::components::Components;
use super::edge_set::EdgeSet;
use super::local_detours::LocalDetours;
use super::{Engine, Task};
use crate::budget::{Stopped, WorkMeter};
use crate::maze::Direction;

/// How many cells a search looks at in the first pass.
const FIRST_REACH: usize = 64;
/// The most alternating paths in one attempt to take in a free cell.
const CHAIN: usize = 6;
/// How many times to try to reconnect the cycles that cannot be spliced, before they are dropped.
const RECONNECT_TRIES: usize = 4;
/// How many cells the search that reconnects a cycle looks at. It is a local repair, and there can be many.
const RECONNECT_REACH: usize = 200;
/// How many times as far a search looks once the passes stop gaining.
const REACH_GROWTH: usize = 4;

/// It goes on from the longest route so far, so short turns add up.
pub const ENGINE: Engine = Engine { name: "cycle_merge", run, work_per_cell: 200, growth: 3 };

fn run(task: &mut Task, meter: &mut WorkMeter) -> Result<(), Stopped> {
    let mut edges = EdgeSet::new(task.grid, task.longest_route(), meter)?;
    let mut detours = LocalDetours::new(&edges, task.round);
    let mut merger = CycleMerger::new(&edges, task.round);
    let mut reach = FIRST_REACH;
    while let Some(steps) = task.wanted_above().max() {
        let before = edges.size;
        // A pass that is stopped has still gained, so its result is recorded before the stop is passed on.
        let passed = merger.pass(&mut edges, steps, reach, meter);
        merger.merge_cycles(&mut edges, meter)?;
        let grown = passed.and_then(|()| {
            detours.visit_all(&edges, meter)?;
            detours.grow(&mut edges, steps, meter)
        });
        if edges.size > task.known.longest_found() {
            task.add(edges.route(&mut meter.untimed())?, meter)?;
        }
        grown?;
        meter.spend(task.grid.open.len())?;
        let gained = edges.size.saturating_sub(before);
        let missing = steps.saturating_sub(edges.size);
        // Look further only when that gains more than looking again.
        if gained < missing.div_ceil(2) {
            reach *= REACH_GROWTH;
        }
        if reach > REACH_GROWTH * task.grid.cells {
            reach = FIRST_REACH;
            if edges.size < task.known.longest_found() {
                edges = EdgeSet::new(task.grid, task.longest_route(), meter)?;
            }
            detours.perturb(&mut edges, meter)?;
        }
    }
    Ok(())
}

pub struct CycleMerger {
    augmenting: AugmentingPaths,
    /// The edges toggled by the attempt under way.
    log: Vec<(usize, Direction)>,
    random: Rng,
}

impl CycleMerger {
    pub fn new(edges: &EdgeSet, seed: u32) -> Self {
        Self { augmenting: AugmentingPaths::new(edges), log: Vec::new(), random: Rng::with_seed(seed.into()) }
    }

    /// Tries to take in each free cell of one colour. Every cell is left with two edges or none, even if it is stopped.
    fn pass(&mut self, edges: &mut EdgeSet, steps: u32, reach: usize, meter: &mut WorkMeter) -> Result<(), Stopped> {
        let area = edges.grid.open.len();
        let first = self.random.u32(..area as u32) as usize;
        for cell in (first..area).step_by(2).chain((first % 2..first).step_by(2)) {
            if edges.is_free(cell) && edges.size < steps {
                let taken = self.take_in(edges, cell, reach, meter);
                if taken != Ok(true) {
                    self.undo(edges);
                }
                taken?;
            }
        }
        Ok(())
    }

    /// Joins `first` to a free cell, and that to the next, until the chain comes back to `first`.
    fn take_in(
        &mut self,
        edges: &mut EdgeSet,
        first: usize,
        reach: usize,
        meter: &mut WorkMeter,
    ) -> Result<bool, Stopped> {
        self.log.clear();
        let mut source = first;
        for _ in 0..CHAIN {
            let can_close = source % 2 != first % 2;
            let mut nearest_free = None;
            let accepts = |cell| {
                if nearest_free.is_none() && edges.is_free(cell) {
                    nearest_free = Some(cell);
                }
                if can_close { cell == first } else { nearest_free.is_some() }
            };
            let limit = if can_close { 2 * reach } else { reach };
            let Some(end) = self.augmenting.search(edges, source, limit, accepts, meter)?.or(nearest_free) else {
                self.augmenting.forget();
                return Ok(false);
            };
            self.augmenting.apply(edges, end, |cell, direction| self.log.push((cell, direction)));
            self.augmenting.forget();
            if end == first {
                return Ok(true);
            }
            source = end;
        }
        Ok(false)
    }

    /// Makes one path of a path and cycles, even if time has run out.
    pub fn merge_cycles(&mut self, edges: &mut EdgeSet, meter: &mut WorkMeter) -> Result<(), Stopped> {
        let mut components = Components::splice(edges, &mut meter.untimed())?;
        for _ in 0..RECONNECT_TRIES {
            if components.stray.is_empty() || meter.spend(edges.grid.cells).is_err() {
                break;
            }
            let mut stray = std::mem::take(&mut components.stray);
            let first = self.random.u32(..stray.len() as u32);
            stray.rotate_left(first as usize);
            for cell in stray.into_iter().map(|cell| cell as usize) {
                if !components.is_on_path(cell) {
                    if !self.reconnect_cycle(edges, &mut components, cell, &mut meter.untimed())? {
                        self.undo(edges);
                    }
                    if meter.spend(64).is_err() {
                        break;
                    }
                }
            }
            components = Components::splice(edges, &mut meter.untimed())?;
        }
        for cell in components.stray.into_iter().map(|cell| cell as usize) {
            for direction in edges.at(cell) {
                edges.toggle(cell, direction);
            }
        }
        Ok(())
    }

    /// Joins a cell of a cycle to another component. Each gives up an edge for it, and an alternating path joins the
    /// two cells left short. The same cells stay in use, though other cycles may form.
    fn reconnect_cycle(
        &mut self,
        edges: &mut EdgeSet,
        components: &mut Components,
        cell: usize,
        meter: &mut WorkMeter,
    ) -> Result<bool, Stopped> {
        self.log.clear();
        let beside = |side| (side, edges.grid.step(cell, side));
        let is_apart =
            |&(_, other): &(Direction, usize)| edges.is_used(other) && components.of(other) != components.of(cell);
        let Some((side, other)) = edges.absent_at(cell).map(beside).find(is_apart) else { return Ok(false) };
        let [source, end] = [cell, other].map(|at| {
            let pick = usize::from(self.random.bool());
            let direction = edges.at(at).cycle().nth(pick).unwrap_or(side);
            self.log.push((at, direction));
            edges.toggle(at, direction)
        });
        self.log.push((cell, side));
        edges.toggle(cell, side);

        self.augmenting.exclude(cell);
        let found = self.augmenting.search(edges, source, RECONNECT_REACH, |at| at == end, meter)?;
        if found.is_some() {
            self.augmenting.apply(edges, end, |_, _| ());
            components.join(cell, other);
        }
        self.augmenting.forget();
        self.augmenting.include(cell);
        Ok(found.is_some())
    }

    /// Takes back the attempt under way.
    fn undo(&self, edges: &mut EdgeSet) {
        for &(cell, direction) in &self.log {
            edges.toggle(cell, direction);
        }
    }
}
