//! Frontier dynamic programming, after Knuth's Simpath. It sweeps the junctions in turn, and all that it needs to know
//! of a path behind the frontier is where it crosses, how the crossings pair up, and how many cells it has left out.

mod backpointers;
mod loss_bound;
mod mates;
mod plan;
mod sweep;
mod sweep_order;

use super::junction_graph::JunctionGraph;
use super::{Engine, Task};
use crate::budget::{Stopped, WorkMeter};
use loss_bound::LossBound;
use sweep::{Sweep, SweepLimits};
use sweep_order::{ENTRIES_PER_UNIT, SweepOrder};

/// The most bytes of loss bounds.
const MAX_ENTRIES: u64 = 112 << 20;
/// The most states kept after a step. With those on their way and their index, each takes up to 200 bytes.
const MAX_BEAM: usize = 1 << 18;
/// The loss bounds are so good that a narrow beam often finds the longest path.
const FIRST_BEAM: usize = 4;
/// How many times as wide the next beam is. The sweeps before the last then cost a third as much as it does.
const BEAM_GROWTH: usize = 4;
/// Once the first turn has failed, this few lengths get a sweep each. A sweep for one length keeps far fewer states.
const MAX_SWEPT_SINGLY: usize = 12;

/// Its tables cost far more than a pass over the block, and a turn that cannot afford them ends at once.
pub const ENGINE: Engine = Engine { name: "frontier", run, work_per_cell: 2000, growth: 4 };

fn run(task: &mut Task, meter: &mut WorkMeter) -> Result<(), Stopped> {
    let Some(graph) = JunctionGraph::new(task.grid, meter)? else { return Ok(()) };
    let Some(order) = SweepOrder::choose(&graph, task.round, meter)? else { return Ok(()) };
    if order.cost > MAX_ENTRIES.min(meter.left().saturating_mul(ENTRIES_PER_UNIT)) {
        return Err(Stopped);
    }
    let steps = plan::plan(&graph, &order, meter)?.ok_or(Stopped)?;
    let loss_bounds = LossBound::all(&steps, meter)?;
    task.known.refute((task.grid.cells as u32).saturating_sub(loss_bounds[0].loss(0)), u32::MAX);

    let mut beam = FIRST_BEAM;
    while let Some(limits) = next_limits(task, beam) {
        let before = task.wanted();
        // While only the longest path counts, every loss is taken to be open.
        let is_open = |loss| limits.longest_only || task.known.open().contains(task.grid.cells as u32 - 1 - loss);
        let sweep = Sweep::run(&steps, &loss_bounds, limits, is_open, meter)?;
        learn(task, &graph, &sweep, meter)?;
        if task.wanted() == before || sweep.sure_below <= limits.max_loss {
            beam *= BEAM_GROWTH;
        }
        if beam > MAX_BEAM {
            return Err(Stopped);
        }
    }
    Ok(())
}

/// The longest path comes first, because it holds most of the shorter ones.
fn next_limits(task: &Task, beam: usize) -> Option<SweepLimits> {
    let cells = task.grid.cells as u32;
    if let Some(steps) = task.wanted_above().min() {
        return Some(SweepLimits { max_loss: cells - 1 - steps, max_cells: cells, longest_only: true, beam });
    }
    let wanted = task.wanted();
    let most = wanted.max()?;
    let least = if task.round > 0 && wanted.iter().count() <= MAX_SWEPT_SINGLY { most } else { wanted.min()? };
    Some(SweepLimits { max_loss: cells - 1 - least, max_cells: most + 1, longest_only: false, beam })
}

/// Takes the paths that a sweep found, and refutes the lengths that it could not have missed.
fn learn(task: &mut Task, graph: &JunctionGraph, sweep: &Sweep, meter: &mut WorkMeter) -> Result<(), Stopped> {
    let cells = task.grid.cells as u32;
    let mut sure_below = sweep.sure_below;
    for (index, loss) in sweep.losses().enumerate() {
        let steps = cells - 1 - loss;
        if task.known.open().contains(steps) {
            let route = graph.edges(sweep.corridors(index), meter)?.route(meter)?;
            task.add_exact(route, steps, meter)?;
        }
        if sweep.limits.longest_only {
            sure_below = sure_below.min(loss);
        }
    }
    task.known.refute(cells - sure_below, sweep.limits.max_cells - 1);
    Ok(())
}
