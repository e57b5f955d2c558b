//! Tells apart the path and the cycles of an edge set, and joins them.

use super::edge_set::EdgeSet;
use crate::budget::{Stopped, WorkMeter};

/// A union-find over the components of an edge set in which every cell but the ends has two edges or none.
pub struct Components {
    /// For each cell in use, the component that it began in.
    labels: Vec<u32>,
    parents: Vec<u32>,
    /// The cells that are not on the path, cycle by cycle.
    pub stray: Vec<u32>,
}

/// The label of the component that holds the start. It stays a root, and 0 is no component.
const PATH: u32 = 1;

impl Components {
    /// Splices each cycle into whatever runs beside it.
    pub fn splice(edges: &mut EdgeSet, meter: &mut WorkMeter) -> Result<Self, Stopped> {
        let mut components = Self::label(edges, meter)?;
        let mut stray = std::mem::take(&mut components.stray);
        for cell in stray.iter().map(|&cell| cell as usize) {
            meter.spend(4)?;
            for side in edges.absent_at(cell) {
                let beside = edges.grid.step(cell, side);
                if let Some(along) = edges.at(cell).find(|&along| edges.at(beside).contains(along))
                    && components.join(cell, beside)
                {
                    edges.flip(cell, along, side);
                }
            }
        }
        stray.retain(|&cell| components.of(cell as usize) != PATH);
        Ok(Self { stray, ..components })
    }

    fn label(edges: &EdgeSet, meter: &mut WorkMeter) -> Result<Self, Stopped> {
        let grid = edges.grid;
        let mut components = Self { labels: vec![0; grid.open.len()], parents: vec![0], stray: Vec::new() };
        let mut unlabelled = edges.size + 1;
        for first in std::iter::once(grid.start).chain(0..grid.open.len()) {
            meter.spend(1)?;
            if unlabelled == 0 {
                break;
            }
            if components.labels[first] == 0 && edges.is_used(first) {
                let label = components.parents.len() as u32;
                components.parents.push(label);
                let rest = edges.follow(first, edges.at(first).next()).map(|(_, cell)| cell);
                for cell in std::iter::once(first).chain(rest.take_while(|&cell| cell != first)) {
                    meter.spend(1)?;
                    components.labels[cell] = label;
                    if label != PATH {
                        components.stray.push(cell as u32);
                    }
                    unlabelled -= 1;
                }
            }
        }
        Ok(components)
    }

    /// The component that a cell in use is in now.
    pub fn of(&mut self, cell: usize) -> u32 {
        let mut component = self.labels[cell] as usize;
        while self.parents[component] as usize != component {
            self.parents[component] = self.parents[self.parents[component] as usize];
            component = self.parents[component] as usize;
        }
        component as u32
    }

    /// Counts the components of two cells as one, and says whether they were apart.
    pub fn join(&mut self, one: usize, other: usize) -> bool {
        let one = self.of(one);
        let other = self.of(other);
        self.parents[one.max(other) as usize] = one.min(other);
        one != other
    }

    pub fn is_on_path(&mut self, cell: usize) -> bool {
        self.of(cell) == PATH
    }
}
