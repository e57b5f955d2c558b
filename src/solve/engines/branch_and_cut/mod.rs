//! Branch and cut, as for the travelling salesman. A linear program bounds the longest path, and cuts make the bound
//! tight. It needs no narrow frontier, so it takes the open blocks that are too wide for a sweep.
//!
//! Floating point only guides the search. Each refutation is a [`program::Proof`] in whole numbers, over constraints
//! that are true by construction.

mod cuts;
mod elimination;
mod factors;
mod min_cut;
mod model;
mod program;
mod rounding;
mod simplex;
mod sparse;
mod support;
#[cfg(test)]
mod tests;
mod tree;
mod zero_half;

use super::junction_graph::JunctionGraph;
use super::{Engine, Task};
use crate::budget::{Stopped, WorkMeter};
use model::PathModel;
use tree::Tree;

/// Each turn goes on where the last one stopped. The first is long enough to prove most NOs up to 30x30.
pub const ENGINE: Engine = Engine { name: "branch_and_cut", run, work_per_cell: 10_000, growth: 8 };

/// The first linear program takes time with the square of the cells. Past this many, that is seconds.
const MAX_CELLS: usize = 5_000;

fn run(task: &mut Task, meter: &mut WorkMeter) -> Result<(), Stopped> {
    if task.grid.cells > MAX_CELLS || task.wanted_above().is_empty() {
        return Ok(());
    }

    let Some(graph) = JunctionGraph::new(task.grid, meter)? else { return Ok(()) };
    let model = PathModel { graph: &graph };
    let mut tree = match task.resume::<Tree>() {
        Some(tree) => tree,
        None => Tree::new(model, task, meter)?,
    };
    let searched = tree.search(model, task, meter);
    // A search that stops with work to spare has met rounding errors, and does better to begin again.
    if meter.left() == 0 {
        task.suspend(tree);
    }
    searched
}
