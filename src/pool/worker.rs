//! What each of the solver's threads does.

use std::sync::{Arc, Weak};
use std::{iter, thread};

use super::attempt::{Attempt, Lane, SHORT_ATTEMPT};
use super::queues::Work;
use super::verdict_cell::VerdictCell;
use super::{LENGTHS_ATTEMPT, SolverPool};
use crate::budget::{Budget, Cancel};
use crate::maze::Maze;
use crate::solve::{Verdict, is_vague, refine_reason, solve, solve_mirrored};

/// Each may take a few hundred MiB on a hard case.
const MAX_SLOW_THREADS: usize = 3;
/// On larger grids luck matters little, and a second search would only double the memory.
const MAX_CELLS_TRIED_TWICE: usize = 80 * 80;

pub fn start(pool: &Arc<SolverPool>) {
    // One core is left to the editor.
    let slow_lanes = iter::repeat_n(Lane::Slow, spare_cores().clamp(1, MAX_SLOW_THREADS));
    for lane in slow_lanes.chain([Lane::Quick, Lane::Background, Lane::Extra]) {
        let pool = pool.clone();
        thread::spawn(move || work(&pool, lane));
    }
}

fn spare_cores() -> usize {
    thread::available_parallelism().map_or(1, |cores| cores.get() - 1)
}

fn work(pool: &SolverPool, lane: Lane) {
    if lane != Lane::Quick {
        lower_priority();
    }
    loop {
        match pool.queues.pop(lane) {
            Work::Solve(cell) => attempt(pool, &cell, lane),
            Work::FindLengths => pool.lengths.learn_more(LENGTHS_ATTEMPT.time),
        }
    }
}

/// Only Linux gives each thread a priority of its own.
fn lower_priority() {
    #[cfg(target_os = "linux")]
    {
        /// The usual step of the `nice` command. The thread then gets a tenth of a busy core.
        const NICENESS: i32 = 10;
        _ = rustix::process::nice(NICENESS);
    }
}

/// Holds the cell only before and after the search, so that an edit can drop it meanwhile.
fn attempt(pool: &SolverPool, weak: &Weak<VerdictCell>, lane: Lane) {
    let Some(cell) = weak.upgrade() else { return };
    let Some(mut time) = cell.claim(lane) else { return };
    if lane != Lane::Extra {
        // The setting may have been lowered while the case waited.
        time = time.min(pool.budget());
    }
    let maze = cell.maze.clone();
    let budget = Budget::new(time).with_cancel(cell.cancel.clone());
    drop(cell);

    let can_use_second_core = matches!(lane, Lane::Slow | Lane::Extra)
        && maze.grid.tiles().len() <= MAX_CELLS_TRIED_TWICE
        && pool.queues.is_empty(Lane::Slow)
        && spare_cores() > 0;
    let verdict = if can_use_second_core {
        verdict_on_two_cores(pool, &maze, &budget)
    } else {
        best_verdict(pool, &maze, &budget)
    };

    let Some(cell) = weak.upgrade().filter(|cell| !cell.cancel.is_cancelled()) else { return };
    let whole_budget = pool.budget();
    if verdict != Verdict::Unknown {
        pool.settle(&cell, verdict);
    } else if time < whole_budget {
        pool.try_again(&cell, time, |priority| Attempt::after(time, priority, whole_budget));
    } else {
        tracing::info!("gave up on a case of {}x{} after {time:?}", maze.grid.rows(), maze.grid.columns());
        cell.give_up(time);
        pool.announce_change();
    }
}

/// Runs a second search beside the first. Its verdict counts only if the first runs out of time, so that a case keeps
/// the path that the commands give.
fn verdict_on_two_cores(pool: &SolverPool, maze: &Maze, budget: &Budget) -> Verdict {
    let first_has_ended = Cancel::default();
    let second_budget = budget.clone().with_cancel(first_has_ended.clone());
    thread::scope(|scope| {
        let second = scope.spawn(|| solve_mirrored(maze, &second_budget));
        let first = best_verdict(pool, maze, budget);
        first_has_ended.cancel();
        if first == Verdict::Unknown { second.join().unwrap_or(Verdict::InternalError) } else { first }
    })
}

/// The verdict, with the simplest reason that a short search for the grid's feasible lengths can give a NO.
fn best_verdict(pool: &SolverPool, maze: &Maze, budget: &Budget) -> Verdict {
    if let Some(verdict) = pool.lengths.known(&maze.grid).and_then(|feasible| feasible.verdict(maze)) {
        return verdict;
    }
    let verdict = solve(maze, budget);
    if verdict.answer().is_none() || !is_vague(&verdict) {
        return verdict;
    }
    let feasible = pool.lengths.known_or_found(&maze.grid, SHORT_ATTEMPT);
    refine_reason(&verdict, maze, &feasible).unwrap_or(verdict)
}
