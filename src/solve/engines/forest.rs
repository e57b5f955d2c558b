//! Finds detours of any size. From the path it grows a winding tree over each region of free cells, and wherever a
//! branch touches the path again, there is a detour.

use fastrand::Rng;

use super::edge_set::EdgeSet;
use crate::budget::{Stopped, WorkMeter};
use crate::maze::Direction;
use crate::solve::padded_grid::PaddedGrid;

/// Cells cleared between two reports to the meter, so that a cancel is seen on a huge block.
const CHUNK: usize = 1 << 12;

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
#[derive(Clone, Copy)]
pub struct Detour {
    tip: usize,
    across: Direction,
    /// The stretch of the path that it replaces.
    pub first: u32,
    pub last: u32,
    pub gain: i32,
    /// Which tree it is in. Two detours of one tree may cross.
    pub tree: u32,
}

pub struct Forest {
    path: Vec<u32>,
    nodes: Vec<Option<Node>>,
    /// The moves by which a tree can still grow.
    untried_moves: Vec<(u32, Direction)>,
    pub random: Rng,
}

impl Forest {
    pub fn new(grid: &PaddedGrid, seed: u32) -> Self {
        let nodes = Vec::with_capacity(grid.open.len());
        Self { path: Vec::new(), nodes, untried_moves: Vec::new(), random: Rng::with_seed(seed.into()) }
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
                // Shuffles the moves as they are added.
                let last = self.untried_moves.len();
                self.untried_moves.push((cell as u32, side));
                self.untried_moves.swap(last, self.random.u32(..=last as u32) as usize);
            }
        }
        Ok(())
    }

    /// Grows new trees depth first, so that one fills its whole region. Gives `found` their detours, tree by tree.
    pub fn grow(
        &mut self,
        edges: &EdgeSet,
        meter: &mut WorkMeter,
        mut found: impl FnMut(Detour),
    ) -> Result<(), Stopped> {
        self.plant(edges, meter)?;
        let mut tree = 0;
        while let Some((from, by)) = self.untried_moves.pop() {
            meter.spend(3)?;
            let tip = edges.grid.step(from as usize, by);
            if self.nodes[tip].is_some() {
                continue;
            }
            let Some(parent) = self.nodes[from as usize] else { continue };
            tree += u32::from(parent.depth == 0);
            let root = parent.root;
            let depth = parent.depth + 1;
            self.nodes[tip] = Some(Node { root, depth, by });
            let shuffle = usize::from(self.random.u8(..4));
            for across in [0, 1, 2, 3].map(|index| Direction::ALL[index ^ shuffle]) {
                let next = edges.grid.step(tip, across);
                match self.nodes[next] {
                    None if edges.grid.open[next] => self.untried_moves.push((tip as u32, across)),
                    Some(Node { root: other, depth: 0, .. }) if other != root => {
                        let gain = (depth + 1) as i32 - root.abs_diff(other) as i32;
                        found(Detour { tip, across, first: root.min(other), last: root.max(other), gain, tree });
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// Sends the path by a detour. A second call with the same detour undoes that.
    pub fn toggle(&self, edges: &mut EdgeSet, detour: Detour, meter: &mut WorkMeter) -> Result<(), Stopped> {
        for &cell in &self.path[detour.first as usize + 1..=detour.last as usize] {
            self.toggle_back(edges, cell as usize, meter)?;
        }
        edges.toggle(detour.tip, detour.across);
        let mut cell = detour.tip;
        while self.nodes[cell].is_some_and(|node| node.depth > 0) {
            cell = self.toggle_back(edges, cell, meter)?;
        }
        Ok(())
    }

    /// Toggles the edge by which a cell was reached, and gives the cell before it.
    fn toggle_back(&self, edges: &mut EdgeSet, cell: usize, meter: &mut WorkMeter) -> Result<usize, Stopped> {
        meter.spend(1)?;
        Ok(self.nodes[cell].map_or(cell, |node| edges.toggle(cell, node.by.opposite())))
    }
}
