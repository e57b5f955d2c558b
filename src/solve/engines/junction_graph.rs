//! A block as junctions and the corridors between them.

use smallvec::SmallVec;

use super::edge_set::EdgeSet;
use crate::budget::{Stopped, WorkMeter};
use crate::maze::Direction;
use crate::solve::padded_grid::PaddedGrid;

/// Keeps the graph and the plan of a sweep to about 30 MiB.
const MAX_JUNCTIONS: usize = 150_000;

/// A fork, the start or the door.
pub struct Junction {
    pub cell: usize,
    pub is_end: bool,
    pub exits: SmallVec<[Branch; 4]>,
}

/// A corridor, as seen from one of its junctions.
#[derive(Clone, Copy)]
pub struct Branch {
    pub corridor: u32,
    /// The junction at its other end.
    pub to: u32,
}

pub struct Corridor {
    /// The cell of one of its junctions.
    pub from: u32,
    direction: Direction,
    /// How many cells lie between its junctions.
    pub cells: u32,
}

impl Corridor {
    /// Whether a path or cycle of `edges` takes it.
    pub fn is_in(&self, edges: &EdgeSet) -> bool {
        edges.at(self.from as usize).contains(self.direction)
    }
}

pub struct JunctionGraph<'a> {
    pub grid: &'a PaddedGrid,
    pub junctions: Vec<Junction>,
    pub corridors: Vec<Corridor>,
}

impl<'a> JunctionGraph<'a> {
    /// `None` if it would be too large.
    pub fn new(grid: &'a PaddedGrid, meter: &mut WorkMeter) -> Result<Option<Self>, Stopped> {
        let mut junctions = Vec::new();
        for cell in 0..grid.open.len() {
            meter.spend(1)?;
            if grid.open[cell] && grid.is_junction(cell) {
                junctions.push(Junction { cell, is_end: grid.is_end(cell), exits: SmallVec::new() });
            }
            if junctions.len() > MAX_JUNCTIONS {
                return Ok(None);
            }
        }
        let mut corridors = Vec::new();
        for from in 0..junctions.len() {
            let cell = junctions[from].cell;
            for (direction, _) in grid.exits(cell) {
                let (steps, end) = grid.corridor_end(cell, direction);
                meter.spend(4 * steps as usize)?;
                // A block has no corridor from a junction to itself.
                if cell < end {
                    let to = junctions.partition_point(|other| other.cell < end);
                    let corridor = corridors.len() as u32;
                    corridors.push(Corridor { from: cell as u32, direction, cells: steps - 1 });
                    junctions[from].exits.push(Branch { corridor, to: to as u32 });
                    junctions[to].exits.push(Branch { corridor, to: from as u32 });
                }
            }
        }
        Ok(Some(Self { grid, junctions, corridors }))
    }

    /// The edges of these corridors.
    pub fn edges(&self, corridors: impl Iterator<Item = u32>, meter: &mut WorkMeter) -> Result<EdgeSet<'a>, Stopped> {
        let mut edges = EdgeSet::new(self.grid, &[], meter)?;
        for corridor in corridors {
            let Corridor { from, direction, .. } = self.corridors[corridor as usize];
            for (direction, cell) in self.grid.corridor(from as usize, direction) {
                edges.toggle(cell, direction.opposite());
            }
        }
        Ok(edges)
    }
}
