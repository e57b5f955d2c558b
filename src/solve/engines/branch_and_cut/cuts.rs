//! Finds constraints of the model's families that a fractional solution breaks.

use fixedbitset::FixedBitSet;

use super::min_cut::MinCut;
use super::model::PathModel;
use super::program::{Constraint, LinearProgram, MIN_VIOLATION, WHOLE};
use super::support::Support;
use crate::budget::{Stopped, WorkMeter};

/// Which subtour cuts are wanted.
#[derive(Clone, Copy)]
pub enum Eagerness<'a> {
    Every,
    /// In open space, cutting off one cycle only brings up another, and rounding splices them in anyway. This leaves
    /// out the cycles that can be spliced without touching the variables in the set.
    Unspliceable(&'a FixedBitSet),
}

pub fn violated(
    model: PathModel,
    program: &LinearProgram,
    values: &[f64],
    eagerness: Eagerness,
    meter: &mut WorkMeter,
) -> Result<Vec<Constraint>, Stopped> {
    meter.spend(12 * values.len())?;
    let mut cuts = skip_cuts(model, values);
    for set in subtours(model, values, meter)? {
        meter.spend(16 * set.len())?;
        let Some(cut) = model.subtour_cut(&set) else { continue };
        let room = match eagerness {
            Eagerness::Every => 0.0,
            Eagerness::Unspliceable(rigid) => splice_room(model, values, &set, rigid),
        };
        if room + MIN_VIOLATION < cut.violation(values) {
            // The first constraints are those of the junctions, in order.
            cuts.push(program.halved(cut, &set));
        }
    }
    Ok(cuts)
}

fn skip_cuts(model: PathModel, values: &[f64]) -> Vec<Constraint> {
    let mut cuts = Vec::new();
    for (index, junction) in (0..).zip(&model.graph.junctions) {
        let skipped = values[model.skip(index) as usize];
        if skipped < MIN_VIOLATION {
            continue;
        }
        for (number, branch) in junction.exits.iter().enumerate() {
            if skipped + values[branch.corridor as usize] > 1.0 + MIN_VIOLATION {
                cuts.push(model.skip_cut(index, number));
            }
        }
    }
    cuts
}

/// Sets of junctions that the solution enters too little for how much it visits the first of each.
///
/// A junction that is visited to some degree needs twice that much flow to S and D. The most visited come first, and
/// each then counts as a sink beside S and D, because no later junction needs more. That keeps the flows short.
fn subtours(model: PathModel, values: &[f64], meter: &mut WorkMeter) -> Result<Vec<Vec<u32>>, Stopped> {
    let (support, mut sets) = Support::with_cycles(model.graph, values);
    let visited = |node: u32| 1.0 - values[model.skip(support.junctions[node as usize]) as usize];
    let mut order: Vec<u32> = (0..support.junctions.len() as u32).collect();
    // Rounding errors must not shuffle equals, since neighbours that follow each other find their sinks at once.
    order.sort_by_cached_key(|&node| ((1.0 - visited(node)) / WHOLE) as u32);
    let is_end = |&junction: &u32| model.graph.junctions[junction as usize].is_end;
    let mut is_sink: Vec<bool> = support.junctions.iter().map(is_end).collect();
    let mut min_cut = MinCut::new(&support.exits, values);
    for node in order {
        let need = 2.0 * visited(node) - MIN_VIOLATION;
        if !is_sink[node as usize]
            && let Some(nodes) = min_cut.below(need, node, |other| is_sink[other as usize], meter)?
        {
            sets.push(support.junctions_among(nodes));
            for &member in nodes {
                is_sink[member as usize] = true;
            }
        }
        is_sink[node as usize] = true;
    }
    Ok(sets)
}

/// How much more could cross the boundary of `set` at no cost, by flipping the 2x2 squares that lie across it.
fn splice_room(model: PathModel, values: &[f64], set: &[u32], rigid: &FixedBitSet) -> f64 {
    let graph = model.graph;
    let members = model.members(set);
    let free_edges = |junction: u32| {
        let branches = graph.junctions[junction as usize].exits.iter();
        branches.filter(|branch| !model.is_about_cells(branch.corridor as usize) && !rigid[branch.corridor as usize])
    };
    let mut room = 0.0;
    // A flip raises two edges of the boundary, and each square is met twice, once from each of them.
    for &corner in set {
        for out in free_edges(corner).filter(|branch| !members[branch.to as usize]) {
            for outside in free_edges(out.to).filter(|branch| !members[branch.to as usize]) {
                for back in free_edges(outside.to).filter(|branch| members[branch.to as usize]) {
                    let Some(inside) = free_edges(back.to).find(|branch| branch.to == corner) else { continue };
                    let [out, outside, back, inside] =
                        [out, outside, back, inside].map(|branch| values[branch.corridor as usize]);
                    room += outside.min(inside).min(1.0 - out).min(1.0 - back);
                }
            }
        }
    }
    room
}
