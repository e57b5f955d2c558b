//! Finds constraints of the model's families that a fractional solution breaks.

use fixedbitset::FixedBitSet;

use super::min_cut::MinCut;
use super::model::PathModel;
use super::program::{Constraint, MIN_VIOLATION, WHOLE};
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
    values: &[f64],
    eagerness: Eagerness,
    meter: &mut WorkMeter,
) -> Result<Vec<Constraint>, Stopped> {
    meter.spend(12 * values.len())?;
    let mut cuts = skip_cuts(model, values);
    cuts.extend(subtour_cuts(model, values, eagerness, meter)?);

    Ok(cuts)
}

fn skip_cuts(model: PathModel, values: &[f64]) -> Vec<Constraint> {
    let mut cuts = Vec::new();
    for (index, junction) in (0..).zip(&model.graph.junctions) {
        let skipped = values[model.skip(index) as usize];
        for (number, branch) in junction.exits.iter().enumerate() {
            if skipped + values[branch.corridor as usize] > 1.0 + MIN_VIOLATION {
                cuts.push(model.skip_cut(index, number));
            }
        }
    }
    cuts
}

/// A junction that is visited to some degree needs twice that much flow to S and D. The most visited come first, and
/// each then counts as a sink beside S and D, because no later junction needs more. That keeps the flows short.
fn subtour_cuts(
    model: PathModel,
    values: &[f64],
    eagerness: Eagerness,
    meter: &mut WorkMeter,
) -> Result<Vec<Constraint>, Stopped> {
    let junctions = &model.graph.junctions;
    let visited = |junction: u32| 1.0 - values[model.skip(junction) as usize];
    let mut order: Vec<u32> =
        (0..junctions.len() as u32).filter(|&junction| visited(junction) > MIN_VIOLATION).collect();
    // Rounding errors must not shuffle equals, since neighbours that follow each other find their sinks at once.
    order.sort_by_cached_key(|&junction| ((1.0 - visited(junction)) / WHOLE) as u32);
    let mut sinks = FixedBitSet::with_capacity(junctions.len());
    for (end, _) in (0..).zip(junctions).filter(|(_, junction)| junction.is_end) {
        add_sink(model, values, end, &mut sinks);
    }
    let mut min_cut = MinCut::new(model.graph, values);
    let mut cuts = Vec::new();
    for junction in order {
        if sinks[junction as usize] {
            continue;
        }
        let need = 2.0 * visited(junction) - MIN_VIOLATION;
        if let Some(set) = min_cut.below(need, junction, |other| sinks[other as usize], meter)?
            && let Some(cut) = model.subtour_cut(set)
        {
            meter.spend(16 * set.len())?;
            let is_wanted = match eagerness {
                Eagerness::Every => true,
                Eagerness::Unspliceable(rigid) => {
                    splice_room(model, values, set, rigid) + MIN_VIOLATION < cut.violation(values)
                }
            };
            if is_wanted {
                cuts.push(cut);
                sinks.extend(set.iter().map(|&member| member as usize));
            }
        }
        add_sink(model, values, junction, &mut sinks);
    }
    Ok(cuts)
}

/// Also adds the junctions along whole corridors from it, as a cut round them is no smaller than one further on.
fn add_sink(model: PathModel, values: &[f64], junction: u32, sinks: &mut FixedBitSet) {
    let whole_branches = |junction: u32| {
        let branches = model.graph.junctions[junction as usize].exits.iter();
        branches.filter(|branch| values[branch.corridor as usize] >= 1.0 - WHOLE)
    };
    sinks.insert(junction as usize);
    let mut todo = vec![junction];
    while let Some(junction) = todo.pop() {
        for branch in whole_branches(junction) {
            if !sinks[branch.to as usize] && whole_branches(branch.to).count() == 2 {
                sinks.insert(branch.to as usize);
                todo.push(branch.to);
            }
        }
    }
}

/// How much more could cross the boundary of `set` at no cost, by flipping the 2x2 squares that lie astride it.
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
