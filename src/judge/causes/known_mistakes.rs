//! Names the known mistake that a program has, from nothing but its answers.
//!
//! A name is given only if some variant of the mistake is wrong where the program is wrong, and right where it is right,
//! on every case tried. Where the variants' styles leave an answer open, either fits.

use std::cmp::Reverse;

use crate::audit::prunes::passes_prunes;
use crate::audit::{Mistake, StaleState, Variants};
use crate::budget::{Budget, WorkMeter};
use crate::generate::enumerate::Size;
use crate::generate::{Generator, strengthen_fully};
use crate::maze::{Limits, SolvedCase};

/// Probes are small enough for a search with no marks and no prunes, in Python, and large enough for every mistake.
const LONGEST_SIDE: u32 = 5;
const MOST_STEPS: u32 = 9;
/// This many tell the known mistakes from their nearest unknown neighbours.
const PROBES: usize = 600;
/// A program that answers one case has to be started for each.
const PROBES_ONE_BY_ONE: usize = 60;
/// The work for one mistake on one case. The failing input may be of any size, and what takes longer is left open.
const WORK_PER_CASE: u64 = 200_000;
/// More names than this would be a guess.
const MOST_NAMES: usize = 2;

/// One run of the program.
struct Transcript {
    cases: Vec<SolvedCase>,
    answers: Vec<bool>,
}

/// The known mistakes that give a program's answers, likeliest first. `failing` is an input that it gets wrong.
///
/// `run` starts the program afresh on some cases. It returns `None` unless it gets an answer to each.
pub fn matching_mistakes<E>(
    failing: &[SolvedCase],
    limits: &Limits,
    budget: &Budget,
    mut run: impl FnMut(&[SolvedCase]) -> Result<Option<Vec<bool>>, E>,
) -> Result<Vec<&'static Mistake>, E> {
    let mut inputs = vec![failing.to_vec()];
    inputs.extend(probes(limits, budget));
    let mut transcripts = Vec::new();
    for cases in inputs.into_iter().filter(|cases| !cases.is_empty()) {
        match run(&cases)? {
            Some(answers) if answers.len() == cases.len() => transcripts.push(Transcript { cases, answers }),
            _ => return Ok(Vec::new()),
        }
    }
    let with_fit = |mistake| Some((mistake, fit(mistake, &transcripts, limits, budget)?));
    let mut matches: Vec<(&Mistake, usize)> = Mistake::all().iter().filter_map(with_fit).collect();
    if budget.is_spent() {
        return Ok(Vec::new());
    }
    matches.sort_by_key(|&(_, foretold)| Reverse(foretold));
    Ok(matches.into_iter().take(MOST_NAMES).map(|(mistake, _)| mistake).collect())
}

/// Inputs on which the mistakes answer differently.
fn probes(limits: &Limits, budget: &Budget) -> Vec<Vec<SolvedCase>> {
    let count = if limits.one_case { PROBES_ONE_BY_ONE } else { PROBES };
    // A program's arrays may end at the upper limits, but none relies on the lower ones.
    let side = |longest: u32| longest.min(2)..=longest.min(LONGEST_SIDE);
    let limits = Limits {
        rows: side(*limits.rows.end()),
        columns: side(*limits.columns.end()),
        steps: 1..=MOST_STEPS.min(*limits.steps.end()),
        ..limits.clone()
    };
    let Ok(mut generator) = Generator::new(0, &limits, budget) else { return Vec::new() };
    let mut mixed: Vec<SolvedCase> = std::iter::from_fn(|| generator.ordinary()).take(count).collect();
    // Every mistake must have its chance to show.
    mixed.extend(strengthen_fully(&mixed, &limits, budget).cases);
    if limits.one_case {
        return vec![mixed];
    }
    // Where the grids only grow, and no YES has come yet, nothing stale can explain a wrong answer.
    let mut growing: Vec<SolvedCase> = mixed.iter().filter(|case| !case.yes).cloned().collect();
    growing.retain(|case| case.maze.grid.rows().abs_diff(case.maze.grid.columns()) <= 1);
    growing.sort_by_key(|case| (Size::of(&case.maze).cells(), !passes_prunes(&case.maze)));
    let (wide, not_wide) = growing.into_iter().partition(|case| case.maze.grid.rows() < case.maze.grid.columns());
    vec![wide, not_wide, mixed]
}

/// How many of the answers the mistake foretells. `None` if it rules one out, or foretells no wrong one.
fn fit(mistake: &Mistake, transcripts: &[Transcript], limits: &Limits, budget: &Budget) -> Option<usize> {
    if mistake.is_stale && limits.one_case {
        return None;
    }
    let meter = || WorkMeter::with_allowance(budget, WORK_PER_CASE);
    let mut candidates = Variants::All;
    let mut foretold = 0;
    let mut foretells_a_wrong_answer = false;
    for Transcript { cases, answers } in transcripts {
        let mut stale = StaleState::new(limits);
        for (index, (case, &answer)) in cases.iter().zip(answers).enumerate() {
            let survivors = mistake.survivors(&stale.context(&case.maze, case.yes), &mut meter());
            // What it leaves behind depends on whether it found a path, rightly or not.
            stale.read(&case.maze, Some(answer));
            let Ok(survivors) = survivors else { continue };
            let is_open = !survivors.is_empty() && mistake.may_fail(case, &cases[..index], &mut meter()) != Ok(false);
            if is_open {
                continue;
            }
            let is_right = answer == case.yes;
            candidates = candidates.intersection(&if is_right { survivors } else { survivors.complement() });
            if candidates.is_empty() {
                return None;
            }
            foretold += 1;
            foretells_a_wrong_answer |= !is_right;
        }
    }
    foretells_a_wrong_answer.then_some(foretold)
}
