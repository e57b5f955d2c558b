//! Values of T that give NO, which the actions and completion both offer. Those within the limits come first.

use std::ops::RangeInclusive;

use crate::maze::Maze;
use crate::search::prunes::passes_prunes;
use crate::solve::{FeasibleLengths, nearest_hard_no, nearest_no};

const ANY_STEPS: RangeInclusive<u32> = 1..=u32::MAX;

pub struct Choice {
    pub steps: u32,
    /// It starts with YES or NO.
    effect: &'static str,
}

impl Choice {
    pub fn new(steps: u32, effect: &'static str) -> Self {
        Self { steps, effect }
    }

    /// The words after "Set T to 5, which gives".
    pub fn describe(&self, limits: &RangeInclusive<u32>) -> String {
        let warning = if limits.contains(&self.steps) { "" } else { " (outside the limits)" };
        format!("{}{warning}", self.effect)
    }
}

/// A hard NO within the limits. If there is none, easy ones within the limits (if `wants_easy`) and a hard one outside.
pub fn no_choices(
    maze: &Maze,
    feasible: &FeasibleLengths,
    limits: &RangeInclusive<u32>,
    wants_easy: bool,
) -> Vec<Choice> {
    if let Some(hard) = hard_no(maze, feasible, limits) {
        return vec![hard];
    }
    let mut choices = if wants_easy { easy_nos(maze, feasible, limits) } else { Vec::new() };
    choices.extend(hard_no(maze, feasible, &ANY_STEPS));
    choices
}

/// A T that the textbook solution cannot answer without searching to the end.
fn hard_no(maze: &Maze, feasible: &FeasibleLengths, allowed: &RangeInclusive<u32>) -> Option<Choice> {
    if let Some(steps) = nearest_hard_no(maze, feasible, allowed) {
        return Some(Choice::new(steps, "NO, found only by a full search"));
    }
    let with_steps = |steps: u32| Maze { grid: maze.grid.clone(), steps };
    let shortest = feasible.lengths().next()?;
    let [too_short, too_long] = nearest_no(&with_steps(shortest), feasible, allowed);
    let is_hard = |&steps: &u32| steps != maze.steps && passes_prunes(&with_steps(steps));
    let steps = too_long.filter(is_hard).or(too_short.filter(is_hard))?;
    Some(Choice::new(steps, "NO, but simple checks miss it"))
}

/// The nearest on each side whose parity is right, or else one whose parity is wrong.
fn easy_nos(maze: &Maze, feasible: &FeasibleLengths, allowed: &RangeInclusive<u32>) -> Vec<Choice> {
    let right_parity = nearest_no(maze, feasible, allowed).into_iter().flatten();
    let choices: Vec<Choice> = right_parity.map(|steps| Choice::new(steps, "NO, though the parity is right")).collect();
    if !choices.is_empty() {
        return choices;
    }
    let near = maze.steps.min(*allowed.end()).max(*allowed.start());
    let is_wrong = |steps: &u32| allowed.contains(steps) && steps % 2 != maze.grid.manhattan() % 2;
    let wrong_parity = [near, near.saturating_add(1), near.saturating_sub(1)].into_iter().find(is_wrong);
    Vec::from_iter(wrong_parity.map(|steps| Choice::new(steps, "NO, because the parity is wrong")))
}
