//! Rounds a solution that has settled which cells to use, and is only undecided about how to join them.

use fastrand::Rng;

use super::program::is_fraction;
use crate::budget::{Stopped, WorkMeter};
use crate::solve::engines::cycle_merge::CycleMerger;
use crate::solve::engines::junction_graph::JunctionGraph;
use crate::solve::engines::local_detours::LocalDetours;
use crate::solve::route::Route;

/// A route through as many of the solution's cells as splicing its cycles into its path can keep.
pub fn route(
    graph: &JunctionGraph,
    values: &[f64],
    random: &mut Rng,
    meter: &mut WorkMeter,
) -> Result<Option<Route>, Stopped> {
    meter.spend(16 * values.len())?;
    let Some(corridors) = round(graph, values, random) else { return Ok(None) };
    let mut edges = graph.edges(corridors.into_iter(), meter)?;
    CycleMerger::new(&edges, random.u32(..)).merge_cycles(&mut edges, meter)?;
    let mut detours = LocalDetours::new(&edges, random.u32(..));
    detours.visit_all(&edges, meter)?;
    detours.grow(&mut edges, u32::MAX, meter)?;
    edges.route(meter).map(Some)
}

/// Corridors that form a path and cycles over the same cells as `values`. `None` if rounding errors spoil that.
///
/// The fractional corridors are single edges, and a junction with one has another, so they form cycles of even length.
/// Raising and lowering a cycle's edges in turn keeps the sum at each junction, and can make one more edge whole.
fn round(graph: &JunctionGraph, values: &[f64], random: &mut Rng) -> Option<Vec<u32>> {
    let mut values = values[..graph.corridors.len()].to_vec();
    for junction in 0..graph.junctions.len() as u32 {
        while let Some(cycle) = fractional_cycle(graph, &values, junction, random) {
            shift(&cycle, &mut values, random);
        }
    }
    let is_used = |corridor: u32| values[corridor as usize] > 0.5;
    for junction in &graph.junctions {
        let used = junction.exits.iter().filter(|branch| is_used(branch.corridor)).count();
        if !matches!((junction.is_end, used), (true, 1) | (false, 0 | 2)) {
            return None;
        }
    }
    Some((0..values.len() as u32).filter(|&corridor| is_used(corridor)).collect())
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
            is_fraction(values[branch.corridor as usize]) && corridors.last() != Some(&branch.corridor)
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
