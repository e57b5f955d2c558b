//! Rounds a solution to a path. That loses little once the solution has settled which cells to use.

use fastrand::Rng;

use super::program::{WHOLE, is_fraction};
use crate::budget::{Stopped, WorkMeter};
use crate::solve::engines::augmenting_paths::AugmentingPaths;
use crate::solve::engines::cycle_merge::CycleMerger;
use crate::solve::engines::edge_set::EdgeSet;
use crate::solve::engines::junction_graph::JunctionGraph;
use crate::solve::engines::local_detours::LocalDetours;
use crate::solve::route::Route;

/// How many steps the repair may take for each loose end, before it gives up.
const STEPS_PER_LOOSE_END: usize = 40;

/// A route through as many of the solution's cells as splicing its cycles into its path can keep.
pub fn route(
    graph: &JunctionGraph,
    values: &[f64],
    random: &mut Rng,
    meter: &mut WorkMeter,
) -> Result<Option<Route>, Stopped> {
    meter.spend(16 * values.len())?;
    let mut edges = graph.edges(round(graph, values, random).into_iter(), meter)?;
    if !join_loose_ends(&mut edges, random, meter)? {
        return Ok(None);
    }
    CycleMerger::new(&edges, random.u32(..)).merge_cycles(&mut edges, meter)?;
    let mut detours = LocalDetours::new(&edges, random.u32(..));
    detours.visit_all(&edges, meter)?;
    detours.grow(&mut edges, u32::MAX, meter)?;
    edges.route(meter).map(Some)
}

/// Corridors of which no junction has too many. If `values` has settled the cells, they form a path and cycles.
///
/// Fractional single edges form cycles of even length. Raising and lowering a cycle's edges in turn keeps the sum at
/// each junction, and can make one more edge whole. What stays fractional is left out.
fn round(graph: &JunctionGraph, values: &[f64], random: &mut Rng) -> Vec<u32> {
    let mut values = values[..graph.corridors.len()].to_vec();
    for junction in 0..graph.junctions.len() as u32 {
        while let Some(cycle) = fractional_cycle(graph, &values, junction, random) {
            shift(&cycle, &mut values, random);
        }
    }
    (0..values.len() as u32).filter(|&corridor| values[corridor as usize] > 1.0 - WHOLE).collect()
}

/// Leaves one edge at S and at D, and two or none at every other cell. Says whether it managed that.
fn join_loose_ends(edges: &mut EdgeSet, random: &mut Rng, meter: &mut WorkMeter) -> Result<bool, Stopped> {
    let grid = edges.grid;
    let is_loose = |edges: &EdgeSet, cell: usize| edges.at(cell).count() == usize::from(!grid.is_end(cell));
    let mut loose: Vec<usize> = (0..grid.open.len()).filter(|&cell| is_loose(edges, cell)).collect();
    random.shuffle(&mut loose);
    let mut augmenting = AugmentingPaths::new(edges);
    for _ in 0..=STEPS_PER_LOOSE_END * loose.len() {
        let Some(cell) = loose.pop() else { return Ok(true) };
        if !is_loose(edges, cell) {
            continue;
        }
        let mut nearest_free = None;
        let accepts = |other| {
            nearest_free = nearest_free.or(edges.is_free(other).then_some(other));
            is_loose(edges, other)
        };
        let other_end = augmenting.search(edges, cell, usize::MAX, accepts, meter)?;
        if let Some(end) = other_end.or(nearest_free) {
            // With no other end in reach, this one moves on to a free cell.
            augmenting.apply(edges, end, |_, _| ());
            augmenting.forget();
            loose.push(end);
        } else {
            // It is in a dead end, so it goes back along its edge and never returns.
            let Some(back) = edges.at(cell).next() else { break };
            augmenting.forget();
            augmenting.exclude(cell);
            loose.push(edges.toggle(cell, back));
        }
    }
    Ok(false)
}

/// Walks at random along fractional corridors until it meets itself, and gives the corridors of that cycle.
fn fractional_cycle(graph: &JunctionGraph, values: &[f64], mut junction: u32, random: &mut Rng) -> Option<Vec<u32>> {
    let mut junctions = Vec::new();
    let mut corridors = Vec::new();
    loop {
        if let Some(first) = junctions.iter().rposition(|&passed| passed == junction) {
            return Some(corridors.split_off(first));
        }
        let exits = &graph.junctions[junction as usize].exits;
        let mut branches = exits.iter().cycle().skip(random.u8(..4).into()).take(exits.len());
        let onward = branches.find(|branch| {
            is_fraction(values[branch.corridor as usize])
                && graph.corridors[branch.corridor as usize].cells == 0
                && corridors.last() != Some(&branch.corridor)
        })?;
        junctions.push(junction);
        corridors.push(onward.corridor);
        junction = onward.to;
    }
}

/// Goes as far as it can one way or the other, with odds that leave each value the same on average.
fn shift(cycle: &[u32], values: &mut [f64], random: &mut Rng) {
    let signed = || cycle.iter().zip([1.0, -1.0].into_iter().cycle());
    let room = |way: f64| {
        let rooms = signed().map(|(&corridor, sign)| {
            let value = values[corridor as usize];
            if sign * way > 0.0 { 1.0 - value } else { value }
        });
        rooms.fold(1.0, f64::min)
    };
    let forward = room(1.0);
    let back = room(-1.0);
    let amount = if random.f64() * (forward + back) < back { forward } else { -back };
    for (&corridor, sign) in signed() {
        values[corridor as usize] += sign * amount;
    }
}
