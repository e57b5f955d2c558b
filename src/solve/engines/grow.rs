//! Finds paths by growing the shortest: a stretch of it gives way to a longer detour through free cells.

use std::collections::VecDeque;

use fastrand::Rng;

use super::Task;
use super::cover::Cover;
use crate::maze::Direction;
use crate::solve::meter::{Stopped, WorkMeter};
use crate::solve::route::opposite;

/// The most free cells that the search for one detour looks at.
const SEARCH: usize = 200;
/// In [`Grower::marks`], a free cell that the search has seen.
const SEEN: u8 = u8::MAX;

pub fn run(task: &mut Task, meter: &mut WorkMeter) -> Result<(), Stopped> {
    let mut cover = Cover::new(task.board, task.shortest, meter)?;
    let mut grower = Grower::new(&cover, task.round);
    grower.visit_all(&cover, meter)?;
    // Shortening a long path can miss the lengths near the shortest, so pause on the way up.
    while let Some(next) = task.wanted().within(cover.size + 1, u32::MAX).min() {
        let extra = cover.size - task.facts.shortest;
        let pause = next.max(cover.size + 7 * extra).min(task.wanted().max().unwrap_or(next));
        let outcome = grower.grow(&mut cover, pause, meter);
        task.add(cover.route(&mut meter.untimed())?, meter)?;
        outcome?;
        if cover.size < pause {
            break;
        }
    }
    // Another turn, with other choices, may land on a length that this one passed over.
    if task.wanted().min().is_some_and(|steps| steps < task.facts.longest_found()) { Err(Stopped) } else { Ok(()) }
}

/// Which detours will do.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Accept {
    Longer,
    /// One that gains nothing still moves free cells about, until some meet.
    NoShorter,
    /// Failing a longer one, that which goes deepest among the free cells, whatever it loses.
    Any,
}

impl Accept {
    /// The most steps of the path that the detour may replace.
    fn stretch(self) -> usize {
        if self == Self::Any { usize::from(SEEN) - 1 } else { 12 }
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

pub struct Grower {
    /// Cells of the path at which to try a bump.
    fresh: VecDeque<u32>,
    /// Cells of the path at which to try a detour.
    stalled: Vec<(u32, Accept)>,
    /// Zero between searches. During one, how many steps ahead on the path a cell is, or [`SEEN`].
    marks: Vec<u8>,
    reached: Vec<Reached>,
    random: Rng,
}

impl Grower {
    pub fn new(cover: &Cover, seed: u32) -> Self {
        let (marks, random) = (vec![0; cover.board.open.len()], Rng::with_seed(seed.into()));
        Self { fresh: VecDeque::new(), stalled: Vec::new(), marks, reached: Vec::new(), random }
    }

    /// Plans a try at every cell of the path.
    pub fn visit_all(&mut self, cover: &Cover, meter: &mut WorkMeter) -> Result<(), Stopped> {
        let start = cover.board.start;
        let path = cover.follow(start, cover.links(start).next()).map(|(_, cell)| cell);
        for cell in std::iter::once(start).chain(path) {
            meter.spend(1)?;
            if cover.free_sides(cell).next().is_some() {
                self.fresh.push_back(cell as u32);
                self.stalled.push((cell as u32, if self.random.bool() { Accept::NoShorter } else { Accept::Longer }));
            }
        }
        Ok(())
    }

    /// Lengthens a cover that is just a path, until it has `steps` or every planned try has failed.
    pub fn grow(&mut self, cover: &mut Cover, steps: u32, meter: &mut WorkMeter) -> Result<(), Stopped> {
        while cover.size < steps {
            meter.spend(3)?;
            if let Some(cell) = self.fresh.pop_back() {
                self.bump(cover, cell as usize);
            } else if let Some((cell, accept)) = self.stalled.pop() {
                let cell = cell as usize;
                if cover.free_sides(cell).next().is_some() {
                    cover.links(cell).any(|along| self.detour(cover, cell, along, accept));
                    meter.spend(2 * accept.stretch() + 4 * self.reached.len())?;
                }
            } else {
                break;
            }
        }
        Ok(())
    }

    /// Sends the path through free cells at one random place, even if that shortens it, to get out of a rut.
    pub fn jolt(&mut self, cover: &mut Cover, meter: &mut WorkMeter) -> Result<(), Stopped> {
        self.stalled.clear();
        self.visit_all(cover, meter)?;
        if !self.stalled.is_empty() {
            let cell = self.stalled[self.random.u32(..self.stalled.len() as u32) as usize].0 as usize;
            let pick = usize::from(self.random.bool());
            cover.links(cell).cycle().skip(pick).take(2).any(|along| self.detour(cover, cell, along, Accept::Any));
        }
        self.grow(cover, u32::MAX, meter)
    }

    /// The simplest detour, through the two free cells beside a link.
    fn bump(&mut self, cover: &mut Cover, cell: usize) {
        let board = cover.board;
        for side in cover.free_sides(cell) {
            let beside = board.step(cell, side);
            if let Some(along) = cover.links(cell).find(|&along| cover.is_free(board.step(beside, along))) {
                cover.flip(cell, along, side);
                self.fresh
                    .extend([cell, board.step(cell, along), board.step(beside, along), beside].map(|at| at as u32));
                return;
            }
        }
        if cover.free_sides(cell).next().is_some() {
            self.stalled.push((cell as u32, Accept::Longer));
        }
    }

    /// Tries to replace the path from `cell` by a way through free cells that rejoins it a little further `along`.
    fn detour(&mut self, cover: &mut Cover, cell: usize, along: Direction, accept: Accept) -> bool {
        let stretch = || cover.follow(cell, Some(along)).take(accept.stretch());
        (1..SEEN).zip(stretch()).for_each(|(ahead, (_, at))| self.marks[at] = ahead);
        let found = self.search(cover, cell, accept);
        let replaced = found.map_or(0, |last| self.marks[last.cell]);
        stretch().for_each(|(_, at)| self.marks[at] = 0);
        self.reached.iter().for_each(|reached| self.marks[reached.cell] = 0);
        let Some(mut last) = found else { return false };

        let mut at = cover.toggle(cell, along);
        for _ in 1..replaced {
            let Some(onward) = cover.links(at).next() else { break };
            self.fresh.extend(cover.board.exits(at).map(|(_, next)| next as u32));
            at = cover.toggle(at, onward);
        }
        while last.depth > 0 {
            self.fresh.push_back(last.cell as u32);
            cover.toggle(last.cell, opposite(last.by));
            last = self.reached[last.parent];
        }
        self.fresh.push_back(cell as u32);
        true
    }

    /// Breadth first through free cells, to a marked cell of the path.
    fn search(&mut self, cover: &Cover, cell: usize, accept: Accept) -> Option<Reached> {
        self.reached.clear();
        self.reached.push(Reached { cell, by: Direction::Up, parent: 0, depth: 0 });
        let mut fallback = None;
        for parent in 0..SEARCH {
            let Some(&from) = self.reached.get(parent) else { break };
            for by in cover.unlinked(from.cell) {
                let next = Reached { cell: cover.board.step(from.cell, by), by, parent, depth: from.depth + 1 };
                match self.marks[next.cell] {
                    0 if cover.is_free(next.cell) => {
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
