//! Finds paths by growing the shortest: a stretch of it is replaced by a longer detour through free cells.

use std::collections::VecDeque;

use fastrand::Rng;

use super::edge_set::EdgeSet;
use super::{Engine, Task};
use crate::budget::{Stopped, WorkMeter};
use crate::maze::Direction;

/// The most free cells that the search for one detour looks at.
const MAX_SEARCHED: usize = 200;
/// The most steps of the path that a detour replaces. Longer stretches rarely help, and every try must mark them.
const MAX_REPLACED: usize = 12;
/// Between two pauses to record the path, its steps beyond the shortest grow this many times, which keeps pauses few.
const PAUSE_GROWTH: u32 = 8;
/// In [`LocalDetours::marks`], a free cell that the search has seen.
const SEEN: u8 = u8::MAX;

/// It is linear, and the first turn is usually enough to fill the block.
pub const ENGINE: Engine = Engine { name: "local_detours", run, work_per_cell: 200, growth: 2 };

fn run(task: &mut Task, meter: &mut WorkMeter) -> Result<(), Stopped> {
    let mut edges = EdgeSet::new(task.grid, task.shortest_route, meter)?;
    let mut detours = LocalDetours::new(&edges, task.round);
    detours.visit_all(&edges, meter)?;
    // Shortening a long path can miss the lengths near the shortest, so pause on the way up.
    while let Some(next) = task.wanted().within(edges.size + 1, u32::MAX).min() {
        let extra = edges.size - task.known.shortest;
        let most = task.wanted().max().unwrap_or(next);
        let pause = (task.known.shortest + PAUSE_GROWTH * extra).clamp(next, most);
        let grown = detours.grow(&mut edges, pause, meter);
        task.add(edges.route(&mut meter.untimed())?, meter)?;
        grown?;
        if edges.size < pause {
            break;
        }
    }
    // Another turn, with other choices, may land on a length that this one passed over.
    if task.wanted().min().is_some_and(|steps| steps < task.known.longest_found()) { Err(Stopped) } else { Ok(()) }
}

/// Which detours will do.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Accept {
    Longer,
    /// One that gains nothing still moves free cells about, until some meet.
    NoShorter,
    /// If none is longer, the one that goes deepest among the free cells, whatever it loses.
    Any,
}

impl Accept {
    /// The most steps of the path that the detour may replace.
    fn stretch(self) -> usize {
        if self == Self::Any { usize::from(SEEN) - 1 } else { MAX_REPLACED }
    }
}

/// A free cell that the search for a detour has reached.
#[derive(Clone, Copy)]
struct Reached {
    cell: usize,
    by: Direction,
    parent: usize,
    depth: u8,
}

pub struct LocalDetours {
    /// Cells of the path at which to try a bump.
    to_bump: VecDeque<u32>,
    /// Cells of the path at which to try a detour.
    stalled: Vec<(u32, Accept)>,
    /// Zero between searches. During one, how many steps ahead on the path a cell is, or [`SEEN`].
    marks: Vec<u8>,
    reached: Vec<Reached>,
    random: Rng,
}

impl LocalDetours {
    pub fn new(edges: &EdgeSet, seed: u32) -> Self {
        let marks = vec![0; edges.grid.open.len()];
        let random = Rng::with_seed(seed.into());
        Self { to_bump: VecDeque::new(), stalled: Vec::new(), marks, reached: Vec::new(), random }
    }

    /// Plans a try at every cell of the path.
    pub fn visit_all(&mut self, edges: &EdgeSet, meter: &mut WorkMeter) -> Result<(), Stopped> {
        let path = edges.follow_path().map(|(_, cell)| cell);
        for cell in std::iter::once(edges.grid.start).chain(path) {
            meter.spend(1)?;
            if edges.free_sides(cell).next().is_some() {
                self.to_bump.push_back(cell as u32);
                let accept = if self.random.bool() { Accept::NoShorter } else { Accept::Longer };
                self.stalled.push((cell as u32, accept));
            }
        }
        Ok(())
    }

    /// Lengthens an edge set that is just a path, until it has `steps` or every planned try has failed.
    pub fn grow(&mut self, edges: &mut EdgeSet, steps: u32, meter: &mut WorkMeter) -> Result<(), Stopped> {
        while edges.size < steps {
            meter.spend(3)?;
            if let Some(cell) = self.to_bump.pop_back() {
                self.bump(edges, cell as usize);
            } else if let Some((cell, accept)) = self.stalled.pop() {
                let cell = cell as usize;
                if edges.free_sides(cell).next().is_some() {
                    self.first_detour(edges, cell, edges.at(cell), accept);
                    meter.spend(2 * accept.stretch() + 4 * self.reached.len())?;
                }
            } else {
                break;
            }
        }
        Ok(())
    }

    /// Sends the path through free cells at one random place, even if that shortens it, to leave a local optimum.
    pub fn perturb(&mut self, edges: &mut EdgeSet, meter: &mut WorkMeter) -> Result<(), Stopped> {
        self.stalled.clear();
        self.visit_all(edges, meter)?;
        if !self.stalled.is_empty() {
            let pick = self.random.u32(..self.stalled.len() as u32);
            let cell = self.stalled[pick as usize].0 as usize;
            let skipped = usize::from(self.random.bool());
            let both_ways = edges.at(cell).cycle().skip(skipped).take(2);
            self.first_detour(edges, cell, both_ways, Accept::Any);
        }
        self.grow(edges, u32::MAX, meter)
    }

    /// The simplest detour, through the two free cells beside an edge.
    fn bump(&mut self, edges: &mut EdgeSet, cell: usize) {
        let grid = edges.grid;
        for side in edges.free_sides(cell) {
            let beside = grid.step(cell, side);
            if let Some(along) = edges.at(cell).find(|&along| edges.is_free(grid.step(beside, along))) {
                edges.flip(cell, along, side);
                let corners = [cell, grid.step(cell, along), grid.step(beside, along), beside];
                self.to_bump.extend(corners.map(|corner| corner as u32));
                return;
            }
        }
        if edges.free_sides(cell).next().is_some() {
            self.stalled.push((cell as u32, Accept::Longer));
        }
    }

    /// Takes a detour from `cell` in the first of `ways` along the path that has one.
    fn first_detour(
        &mut self,
        edges: &mut EdgeSet,
        cell: usize,
        ways: impl Iterator<Item = Direction>,
        accept: Accept,
    ) {
        for along in ways {
            if self.detour(edges, cell, along, accept) {
                return;
            }
        }
    }

    /// Tries to replace the path from `cell` by a way through free cells that rejoins it a little further `along`.
    fn detour(&mut self, edges: &mut EdgeSet, cell: usize, along: Direction, accept: Accept) -> bool {
        let stretch = || edges.follow(cell, Some(along)).take(accept.stretch());
        for (ahead, (_, at)) in (1..SEEN).zip(stretch()) {
            self.marks[at] = ahead;
        }
        let found = self.search(edges, cell, accept);
        let replaced = found.map_or(0, |last| self.marks[last.cell]);
        for (_, at) in stretch() {
            self.marks[at] = 0;
        }
        for reached in &self.reached {
            self.marks[reached.cell] = 0;
        }
        let Some(mut last) = found else { return false };

        let mut at = edges.toggle(cell, along);
        for _ in 1..replaced {
            let Some(onward) = edges.at(at).next() else { break };
            self.to_bump.extend(edges.grid.exits(at).map(|(_, next)| next as u32));
            at = edges.toggle(at, onward);
        }
        while last.depth > 0 {
            self.to_bump.push_back(last.cell as u32);
            edges.toggle(last.cell, last.by.opposite());
            last = self.reached[last.parent];
        }
        self.to_bump.push_back(cell as u32);
        true
    }

    /// Breadth first through free cells, to a marked cell of the path.
    fn search(&mut self, edges: &EdgeSet, cell: usize, accept: Accept) -> Option<Reached> {
        self.reached.clear();
        self.reached.push(Reached { cell, by: Direction::Up, parent: 0, depth: 0 });
        let mut fallback = None;
        for parent in 0..MAX_SEARCHED {
            let Some(&from) = self.reached.get(parent) else { break };
            for by in edges.absent_at(from.cell) {
                let next = Reached { cell: edges.grid.step(from.cell, by), by, parent, depth: from.depth + 1 };
                match self.marks[next.cell] {
                    0 if edges.is_free(next.cell) => {
                        self.marks[next.cell] = SEEN;
                        self.reached.push(next);
                    }
                    0 | SEEN => {}
                    ahead if ahead < next.depth => return Some(next),
                    ahead if ahead == next.depth && accept == Accept::NoShorter => fallback = Some(next),
                    _ if accept == Accept::Any => fallback = Some(next),
                    _ => {}
                }
            }
        }
        fallback
    }
}
