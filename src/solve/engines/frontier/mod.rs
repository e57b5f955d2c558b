//! Frontier dynamic programming, after Knuth's Simpath. It sweeps the junctions in turn, and all that it needs to know
//! of a path behind the frontier is where it crosses, how the crossings pair up, and how many cells it has left out.

mod graph;
mod order;
mod outlook;
mod plan;
mod strands;
mod sweep;
mod trail;

use super::Task;
use crate::solve::meter::{Stopped, WorkMeter};
use graph::Graph;
use order::{ENTRIES_PER_UNIT, Order};
use outlook::Outlook;
use sweep::{Question, Sweep};

/// The most bytes of outlooks.
const MAX_ENTRIES: u64 = 112 << 20;
/// The most states kept after a step. With those on their way and their index, each takes up to 200 bytes.
const MAX_BEAM: usize = 1 << 18;

pub fn run(task: &mut Task, meter: &mut WorkMeter) -> Result<(), Stopped> {
    let Some(graph) = Graph::new(task.board, meter)? else { return Ok(()) };
    let Some(order) = Order::choose(&graph, task.round, meter)? else { return Ok(()) };
    if order.cost > MAX_ENTRIES.min(meter.left().saturating_mul(ENTRIES_PER_UNIT)) {
        return Err(Stopped);
    }
    let steps = plan::plan(&graph, &order, meter)?.ok_or(Stopped)?;
    let outlooks = Outlook::all(&steps, meter)?;
    task.facts.refute((task.board.cells as u32).saturating_sub(outlooks[0].loss(0)), u32::MAX);

    let mut beam = 4;
    while let Some(question) = next_question(task, beam) {
        let before = task.wanted();
        let sweep = Sweep::run(&steps, &outlooks, question, meter)?;
        learn(task, &graph, &sweep, meter)?;
        if task.wanted() == before || sweep.sure_below <= question.max_loss {
            beam *= 4;
        }
        if beam > MAX_BEAM {
            return Err(Stopped);
        }
    }
    Ok(())
}

/// The longest path comes first, because it holds most of the shorter ones.
fn next_question(task: &Task, beam: usize) -> Option<Question> {
    let cells = task.board.cells as u32;
    if let Some(steps) = task.wanted_above().min() {
        return Some(Question { max_loss: cells - 1 - steps, max_cells: cells, longest_only: true, beam });
    }
    let wanted = task.wanted();
    Some(Question { max_loss: cells - 1 - wanted.min()?, max_cells: wanted.max()? + 1, longest_only: false, beam })
}

/// Takes the paths that a sweep found, and refutes the lengths that it could not have missed.
fn learn(task: &mut Task, graph: &Graph, sweep: &Sweep, meter: &mut WorkMeter) -> Result<(), Stopped> {
    let cells = task.board.cells as u32;
    let mut sure_below = sweep.sure_below;
    for (index, loss) in sweep.losses().enumerate() {
        if task.facts.open().contains(cells - 1 - loss) {
            task.add(graph.route(sweep.corridors(index), meter)?, meter)?;
        }
        if sweep.question.longest_only {
            sure_below = sure_below.min(loss);
        }
    }
    task.facts.refute(cells - sure_below, sweep.question.max_cells - 1);
    Ok(())
}
