//! Finds paths where rooms or corridors leave no short detour. From the path it grows a winding tree over each region of
//! free cells, and wherever a branch touches the path again, there is a detour of any size.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use fastrand::Rng;

use super::Task;
use super::cover::Cover;
use super::grow::Grower;
use crate::maze::Direction;
use crate::solve::meter::{Stopped, WorkMeter};
use crate::solve::route::opposite;

/// A pass is stuck if it gains less than one step for so many of the path.
const STUCK: u32 = 64;
/// The most steps that a detour may lose after that, to get out of the rut.
const SETBACK: i32 = 16;

pub fn run(task: &mut Task, meter: &mut WorkMeter) -> Result<(), Stopped> {
    let mut cover = Cover::new(task.board, task.shortest, meter)?;
    let mut grower = Grower::new(&cover, task.round);
    let mut forest = Forest::new(&cover, task.round);
    let mut is_stuck = false;
    while let Some(steps) = task.wanted().max() {
        let before = cover.size;
        let room = steps as i32 - before as i32;
        let least = if is_stuck { room.min(0) - SETBACK } else { 2 };
        forest.plant(&cover, meter)?;
        let detours = forest.spread(&cover, least..=room, meter)?;
        forest.take(&mut cover, detours, room, meter)?;
        // Short detours come last, because they fill the space that long ones need.
        is_stuck = !is_stuck && cover.size <= before + before / STUCK;
        if is_stuck {
            grower.visit_all(&cover, meter)?;
            grower.grow(&mut cover, steps, meter)?;
        }
        if task.wanted().contains(cover.size) || is_stuck && cover.size > task.facts.longest_found() {
            task.add(cover.route(meter)?, meter)?;
        }
    }
    Ok(())
}

/// A cell's place in a tree. The cells of the path are the roots.
#[derive(Clone, Copy)]
struct Node {
    /// Where on the path its root is.
    root: u32,
    depth: u32,
    /// The move that led to it, along the tree or the path.
    by: Direction,
}

/// A way up a tree to `tip`, and one move across to the path.
struct Detour {
    tip: usize,
    across: Direction,
    /// The stretch of the path that it replaces.
    first: u32,
    last: u32,
    gain: i32,
}

struct Forest {
    path: Vec<u32>,
    nodes: Vec<Option<Node>>,
    /// The moves by which a tree may yet grow.
    shoots: Vec<(u32, Direction)>,
    random: Rng,
}

impl Forest {
    fn new(cover: &Cover, seed: u32) -> Self {
        let nodes = Vec::with_capacity(cover.board.open.len());
        Self { path: Vec::new(), nodes, shoots: Vec::new(), random: Rng::with_seed(seed.into()) }
    }

    /// Makes a root of each cell of the path.
    fn plant(&mut self, cover: &Cover, meter: &mut WorkMeter) -> Result<(), Stopped> {
        self.nodes.clear();
        for cells in cover.board.open.chunks(1 << 12) {
            meter.spend(cells.len() / 4)?;
            self.nodes.extend(cells.iter().map(|_| None));
        }
        self.path.clear();
        let start = cover.board.start;
        let moves = cover.follow(start, cover.links(start).next());
        for (root, (by, cell)) in (0..).zip(std::iter::once((Direction::Up, start)).chain(moves)) {
            meter.spend(4)?;
            self.path.push(cell as u32);
            self.nodes[cell] = Some(Node { root, depth: 0, by });
            for side in cover.free_sides(cell) {
                let last = self.shoots.len();
                self.shoots.push((cell as u32, side));
                self.shoots.swap(last, self.random.u32(..=last as u32) as usize);
            }
        }
        Ok(())
    }

    /// Grows the trees depth first, so that one fills its whole region, and gives the best detour of each.
    fn spread(
        &mut self,
        cover: &Cover,
        gains: RangeInclusive<i32>,
        meter: &mut WorkMeter,
    ) -> Result<Vec<Detour>, Stopped> {
        let (mut detours, mut best) = (Vec::new(), None::<Detour>);
        while let Some((from, by)) = self.shoots.pop() {
            meter.spend(3)?;
            let tip = cover.board.step(from as usize, by);
            let (Some(parent), None) = (self.nodes[from as usize], self.nodes[tip]) else { continue };
            detours.extend(best.take_if(|_| parent.depth == 0));
            let (root, depth) = (parent.root, parent.depth + 1);
            self.nodes[tip] = Some(Node { root, depth, by });
            let turn = usize::from(self.random.u8(..4));
            for across in [0, 1, 2, 3].map(|index| Direction::ALL[index ^ turn]) {
                let next = cover.board.step(tip, across);
                match self.nodes[next] {
                    None if cover.board.open[next] => self.shoots.push((tip as u32, across)),
                    Some(Node { root: other, depth: 0, .. }) if other != root => {
                        let gain = (depth + 1) as i32 - root.abs_diff(other) as i32;
                        if gains.contains(&gain) && best.as_ref().is_none_or(|best| best.gain < gain) {
                            best = Some(Detour { tip, across, first: root.min(other), last: root.max(other), gain });
                        }
                    }
                    _ => {}
                }
            }
        }
        detours.extend(best);
        Ok(detours)
    }

    /// Takes the best detours that replace separate stretches and gain at most `room` in all, and a few that lose.
    fn take(
        &mut self,
        cover: &mut Cover,
        mut detours: Vec<Detour>,
        mut room: i32,
        meter: &mut WorkMeter,
    ) -> Result<(), Stopped> {
        detours.retain(|detour| detour.gain >= 0 || self.random.u8(..4) == 0);
        detours.sort_by_key(|detour| Reverse(detour.gain));
        let mut replaced = BTreeMap::new();
        for Detour { tip, across, first, last, gain } in detours {
            meter.spend(16)?;
            if gain > room || replaced.range(..=last).next_back().is_some_and(|(_, &end)| end >= first) {
                continue;
            }
            replaced.insert(first, last);
            room -= gain;
            for &cell in &self.path[first as usize + 1..=last as usize] {
                self.toggle_back(cover, cell as usize, meter)?;
            }
            cover.toggle(tip, across);
            let mut cell = tip;
            while self.nodes[cell].is_some_and(|node| node.depth > 0) {
                cell = self.toggle_back(cover, cell, meter)?;
            }
        }
        Ok(())
    }

    /// Toggles the link by which a cell was reached, and gives the cell before it.
    fn toggle_back(&self, cover: &mut Cover, cell: usize, meter: &mut WorkMeter) -> Result<usize, Stopped> {
        meter.spend(1)?;
        Ok(self.nodes[cell].map_or(cell, |node| cover.toggle(cell, opposite(node.by))))
    }
}
