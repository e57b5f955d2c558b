//! The flow bound. A path has at most two edges at a cell and one at each end, so it is no longer than the largest set
//! of edges that obeys those limits. On a checkerboard that is a maximum flow from one colour to the other.

use super::augmenting_paths::AugmentingPaths;
use super::edge_set::EdgeSet;
use super::{Engine, Task};
use crate::budget::{Stopped, WorkMeter};

/// A turn that is cut short is lost, so its allowance grows fast.
pub const ENGINE: Engine = Engine { name: "flow", run, work_per_cell: 50, growth: 4 };

fn run(task: &mut Task, meter: &mut WorkMeter) -> Result<(), Stopped> {
    let Some(most) = task.wanted_above().max() else { return Ok(()) };
    let grid = task.grid;
    let mut edges = EdgeSet::new(grid, task.longest_route(), meter)?;
    let mut augmenting = AugmentingPaths::new(&edges);
    let has_room = |edges: &EdgeSet, cell: usize| {
        let capacity = if grid.is_end(cell) { 1 } else { 2 };
        edges.at(cell).count() < capacity
    };
    for source in (0..grid.open.len()).step_by(2) {
        meter.spend(1)?;
        while grid.open[source] && has_room(&edges, source) {
            // The cells of a search that fails can never help, so they are not forgotten.
            let Some(end) = augmenting.search(&edges, source, usize::MAX, |end| has_room(&edges, end), meter)? else {
                break;
            };
            augmenting.apply(&mut edges, end, |_, _| ());
            augmenting.forget();
            if edges.size >= most {
                return Ok(());
            }
        }
    }
    task.known.refute(edges.size + 1, u32::MAX);
    Ok(())
}
