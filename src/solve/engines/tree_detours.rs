//! Finds long paths where rooms or corridors leave no short detour. Each pass takes the best of a [`Forest`].

use std::cmp::{Reverse, max_by_key};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::edge_set::EdgeSet;
use super::forest::{Detour, Forest};
use super::local_detours::LocalDetours;
use super::{Engine, Task};
use crate::budget::{Stopped, WorkMeter};

/// A pass is stuck if it gains less than one step for every this many steps of the path.
const STUCK_RATIO: u32 = 64;
/// The most steps that a detour may lose after that, to leave the local optimum.
const SETBACK: i32 = 16;
/// Of the detours that lose, only one in this many is taken, so that most of the path stays as it is.
const SETBACK_ODDS: u8 = 4;

/// Each of its passes covers the whole block, and it needs dozens.
pub const ENGINE: Engine = Engine { name: "tree_detours", run, work_per_cell: 600, growth: 3 };

fn run(task: &mut Task, meter: &mut WorkMeter) -> Result<(), Stopped> {
    let mut edges = EdgeSet::new(task.grid, task.shortest_route, meter)?;
    let mut local = LocalDetours::new(&edges, task.round);
    let mut forest = Forest::new(task.grid, task.round);
    let mut is_stuck = false;
    while let Some(steps) = task.wanted().max() {
        let before = edges.size;
        let room = steps as i32 - before as i32;
        let least = if is_stuck { room.min(0) - SETBACK } else { 2 };
        let detours = best_detours(&mut forest, &edges, least..=room, meter)?;
        take(&mut forest, &mut edges, detours, room, meter)?;
        // Short detours come last, because they fill the space that long ones need.
        is_stuck = !is_stuck && edges.size <= before + before / STUCK_RATIO;
        if is_stuck {
            local.visit_all(&edges, meter)?;
            local.grow(&mut edges, steps, meter)?;
        }
        let is_record = is_stuck && edges.size > task.known.longest_found();
        if is_record || task.wanted().contains(edges.size) {
            task.add(edges.route(meter)?, meter)?;
        }
    }
    Ok(())
}

/// The best detour of each tree, of those whose gain is in the range.
fn best_detours(
    forest: &mut Forest,
    edges: &EdgeSet,
    gains: RangeInclusive<i32>,
    meter: &mut WorkMeter,
) -> Result<Vec<Detour>, Stopped> {
    let mut detours: Vec<Detour> = Vec::new();
    forest.grow(edges, meter, |detour| match detours.last_mut() {
        _ if !gains.contains(&detour.gain) => {}
        Some(best) if best.tree == detour.tree => *best = max_by_key(detour, *best, |it| it.gain),
        _ => detours.push(detour),
    })?;
    Ok(detours)
}

/// Takes the best detours that replace separate stretches and gain at most `room` in all, and a few that lose.
fn take(
    forest: &mut Forest,
    edges: &mut EdgeSet,
    mut detours: Vec<Detour>,
    mut room: i32,
    meter: &mut WorkMeter,
) -> Result<(), Stopped> {
    detours.retain(|detour| detour.gain >= 0 || forest.random.u8(..SETBACK_ODDS) == 0);
    detours.sort_by_key(|detour| Reverse(detour.gain));
    let mut replaced = BTreeMap::new();
    for detour in detours {
        meter.spend(16)?;
        let overlaps = replaced.range(..=detour.last).next_back().is_some_and(|(_, &end)| end >= detour.first);
        if detour.gain <= room && !overlaps {
            replaced.insert(detour.first, detour.last);
            room -= detour.gain;
            forest.toggle(edges, detour, meter)?;
        }
    }
    Ok(())
}
