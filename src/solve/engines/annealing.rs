//! Finds the lengths that are missing below the longest path. Among corridors a path has no bumps to flatten, so each
//! length needs a path of its own. This walks from path to path, one detour at a time, and stays near a missing length.

use super::edge_set::EdgeSet;
use super::forest::{Detour, Forest};
use super::{Engine, Task};
use crate::budget::{Stopped, WorkMeter};

/// A detour that ends this many steps further from the target is about a third as likely to be taken.
const TEMPERATURE: f64 = 2.0;
/// How many detours it takes for one target before it picks another.
const WALK: usize = 100;

/// It has nothing to do on most blocks, and each detour costs a pass over the block.
pub const ENGINE: Engine = Engine { name: "annealing", run, work_per_cell: 1500, growth: 3 };

fn run(task: &mut Task, meter: &mut WorkMeter) -> Result<(), Stopped> {
    let mut forest = Forest::new(task.grid, task.round);
    loop {
        let missing: Vec<u32> = task.wanted().within(0, task.known.longest_found()).iter().collect();
        meter.spend(missing.len())?;
        // It does not retire when none is missing, because a longer path may be found later.
        let target = forest.random.choice(missing).ok_or(Stopped)?;
        let found = task.known.found();
        let above = found.within(target, u32::MAX).min().ok_or(Stopped)?;
        // The paths on the two sides of a length can be very different, so it starts from either.
        let below = found.within(task.known.shortest + 1, target).max().filter(|_| forest.random.bool());
        let route = task.known.route(below.unwrap_or(above), meter).ok_or(Stopped)?;
        let mut edges = EdgeSet::new(task.grid, &route, meter)?;
        for _ in 0..WALK {
            if !task.wanted().contains(target) {
                break;
            }
            step(task, &mut forest, &mut edges, target, meter)?;
        }
    }
}

/// Keeps every wanted length that is one detour away, and then takes a detour that is likely to end near `target`.
fn step(
    task: &mut Task,
    forest: &mut Forest,
    edges: &mut EdgeSet,
    target: u32,
    meter: &mut WorkMeter,
) -> Result<(), Stopped> {
    let mut detours = Vec::new();
    forest.grow(edges, meter, |detour| detours.push(detour))?;
    meter.spend(8 * detours.len())?;
    let steps = edges.size;
    let steps_after = |detour: &Detour| steps.saturating_add_signed(detour.gain);
    let mut wanted = task.wanted();
    for &detour in &detours {
        if wanted.contains(steps_after(&detour)) {
            forest.toggle(edges, detour, meter)?;
            task.add(edges.route(meter)?, meter)?;
            forest.toggle(edges, detour, meter)?;
            wanted = task.wanted();
        }
    }
    let distance = |detour: &Detour| f64::from(steps_after(detour).abs_diff(target));
    let scored = detours.iter().map(|detour| (distance(detour) + TEMPERATURE * forest.random.f64().ln(), detour));
    match scored.min_by(|one, other| one.0.total_cmp(&other.0)) {
        Some((_, &detour)) => forest.toggle(edges, detour, meter),
        None => Ok(()),
    }
}
