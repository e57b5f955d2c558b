//! Finds paths where rooms or corridors leave no short detour. From the path it grows a winding tree over each region
//! of free cells, and wherever a branch touches the path again, there is a detour of any size.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use fastrand::Rng;

use super::edge_set::EdgeSet;
use super::local_detours::LocalDetours;
use super::{Engine, Task};
use crate::budget::{Stopped, WorkMeter};
use crate::maze::Direction;

/// A pass is stuck if it gains less than one step for so many of the path.
const STUCK: u32 = 64;
/// The most steps that a detour may lose after that, to leave the local optimum.
const SETBACK: i32 = 16;
/// One in so many of the detours that lose is taken, so that most of the path stays as it is.
const SETBACK_ODDS: u8 = 4;
/// Cells cleared between two reports to the meter, so that a cancel is seen on a huge block.
const CHUNK: usize = 1 << 12;

/// Each of its passes covers the whole block, and it needs dozens.
pub const ENGINE: Engine = Engine { name: "tree_detours", run, work_per_cell: 600, growth: 3 };

fn run(task: &mut Task, meter: &mut WorkMeter) -> Result<(), Stopped> {
    let mut edges = EdgeSet::new(task.grid, task.shortest_route, meter)?;
    let mut local = LocalDetours::new(&edges, task.round);
    let mut forest = Forest::new(&edges, task.round);
    let mut is_stuck = false;
    while let Some(steps) = task.wanted().max() {
        let before = edges.size;
        let room = steps as i32 - before as i32;
        let least = if is_stuck { room.min(0) - SETBACK } else { 2 };
        forest.plant(&edges, meter)?;
        let detours = forest.spread(&edges, least..=room, meter)?;
        forest.take(&mut edges, detours, room, meter)?;
        // Short detours come last, because they fill the space that long ones need.
        is_stuck = !is_stuck && edges.size <= before + before / STUCK;
        if is_stuck {
            local.visit_all(&edges, meter)?;
            local.grow(&mut edges, steps, meter)?;
        }
        let is_record = is_stuck && edges.size > task.known.longest_found();
        if is_record || task.wanted().contains(edges.size) {
            task.add(edges.route(meter)?, meter)?;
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
    fn new(edges: &EdgeSet, seed: u32) -> Self {
        let nodes = Vec::with_capacity(edges.grid.open.len());
        Self { path: Vec::new(), nodes, shoots: Vec::new(), random: Rng::with_seed(seed.into()) }
    }

    /// Makes a root of each cell of the path.
    fn plant(&mut self, edges: &EdgeSet, meter: &mut WorkMeter) -> Result<(), Stopped> {
        self.nodes.clear();
        for cells in edges.grid.open.chunks(CHUNK) {
            meter.spend(cells.len() / 4)?;
            self.nodes.extend(cells.iter().map(|_| None));
        }
        self.path.clear();
        let moves = std::iter::once((Direction::Up, edges.grid.start)).chain(edges.follow_path());
        for (root, (by, cell)) in (0..).zip(moves) {
            meter.spend(4)?;
            self.path.push(cell as u32);
            self.nodes[cell] = Some(Node { root, depth: 0, by });
            for side in edges.free_sides(cell) {
                // Shuffles the shoots as they are added.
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
        edges: &EdgeSet,
        gains: RangeInclusive<i32>,
        meter: &mut WorkMeter,
    ) -> Result<Vec<Detour>, Stopped> {
        let mut detours = Vec::new();
        let mut best: Option<Detour> = None;
        while let Some((from, by)) = self.shoots.pop() {
            meter.spend(3)?;
            let tip = edges.grid.step(from as usize, by);
            if self.nodes[tip].is_some() {
                continue;
            }
            let Some(parent) = self.nodes[from as usize] else { continue };
            let is_new_tree = parent.depth == 0;
            if is_new_tree && let Some(detour) = best.take() {
                detours.push(detour);
            }
            let root = parent.root;
            let depth = parent.depth + 1;
            self.nodes[tip] = Some(Node { root, depth, by });
            let shuffle = usize::from(self.random.u8(..4));
            for across in [0, 1, 2, 3].map(|index| Direction::ALL[index ^ shuffle]) {
                let next = edges.grid.step(tip, across);
                match self.nodes[next] {
                    None if edges.grid.open[next] => self.shoots.push((tip as u32, across)),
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
        if let Some(detour) = best {
            detours.push(detour);
        }
        Ok(detours)
    }

    /// Takes the best detours that replace separate stretches and gain at most `room` in all, and a few that lose.
    fn take(
        &mut self,
        edges: &mut EdgeSet,
        mut detours: Vec<Detour>,
        mut room: i32,
        meter: &mut WorkMeter,
    ) -> Result<(), Stopped> {
        detours.retain(|detour| detour.gain >= 0 || self.random.u8(..SETBACK_ODDS) == 0);
        detours.sort_by_key(|detour| Reverse(detour.gain));
        let mut replaced = BTreeMap::new();
        for Detour { tip, across, first, last, gain } in detours {
            meter.spend(16)?;
            let overlaps = replaced.range(..=last).next_back().is_some_and(|(_, &end)| end >= first);
            if gain > room || overlaps {
                continue;
            }
            replaced.insert(first, last);
            room -= gain;
            for &cell in &self.path[first as usize + 1..=last as usize] {
                self.toggle_back(edges, cell as usize, meter)?;
            }
            edges.toggle(tip, across);
            let mut cell = tip;
            while self.nodes[cell].is_some_and(|node| node.depth > 0) {
                cell = self.toggle_back(edges, cell, meter)?;
            }
        }
        Ok(())
    }

    /// Toggles the edge by which a cell was reached, and gives the cell before it.
    fn toggle_back(&self, edges: &mut EdgeSet, cell: usize, meter: &mut WorkMeter) -> Result<usize, Stopped> {
        meter.spend(1)?;
        Ok(self.nodes[cell].map_or(cell, |node| edges.toggle(cell, node.by.opposite())))
    }
}
