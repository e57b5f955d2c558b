//! The first cases of a file: the planned ones, plus any that are still needed to catch the known mistakes.

use super::generator::Generator;
use super::recipe::Recipe;
use super::strengthen::strengthen_fully;
use crate::audit::{Mistake, StaleState, Variants};
use crate::budget::{Budget, WorkMeter};
use crate::maze::{Limits, SolvedCase};
use crate::search::prunes::passes_prunes;

/// The work for one stale mistake on one pair of cases. A pair that takes longer is skipped.
const WORK_PER_PAIR: u64 = 20_000;

pub struct FirstCases {
    pub cases: Vec<SolvedCase>,
    /// The planned cases that were removed to make room.
    pub spare: Vec<SolvedCase>,
    /// More cases would catch more mistakes. If this is false, a mistake is missed only because of the limits.
    pub is_too_short: bool,
}

/// At most `count` cases, which catch every mistake if so few can.
pub fn first_cases(
    generator: &mut Generator,
    plan: &[Recipe],
    count: usize,
    limits: &Limits,
    budget: &Budget,
) -> FirstCases {
    let planned: Vec<SolvedCase> =
        plan.iter().take(count).filter_map(|&recipe| generator.make_or_replace(recipe)).collect();
    let mut kept = planned.len();
    loop {
        let mut cases = ordered(generator, &planned[..kept], limits, budget);
        let additions = strengthen_fully(&cases, limits, budget).cases;
        if kept + additions.len() <= count {
            let spare = planned[kept..].iter().filter(|case| !additions.contains(case)).cloned().collect();
            for case in additions {
                generator.reserve(&case.maze);
                cases.push(case);
            }
            return FirstCases { cases, spare, is_too_short: false };
        } else if kept == 0 {
            return FirstCases {
                cases: ordered(generator, &planned, limits, budget),
                spare: Vec::new(),
                is_too_short: true,
            };
        }
        kept = count.saturating_sub(additions.len());
    }
}

/// The cases in a random order, except that pairs which catch a stale mistake come first, and a YES comes last.
fn ordered(generator: &mut Generator, cases: &[SolvedCase], limits: &Limits, budget: &Budget) -> Vec<SolvedCase> {
    let mut rest = cases.to_vec();
    generator.rng.shuffle(&mut rest);
    let mut ordered = Vec::new();
    for mistake in Mistake::all().iter().rev().filter(|mistake| mistake.is_stale && mistake.can_be_caught(limits)) {
        if let Some(pair) = pair_that_shows(mistake, &rest, limits, budget) {
            rest.retain(|case| !pair.contains(case));
            ordered.extend(pair);
        }
    }
    // A solution that loses its place in the input after a pruned NO shows that only if a YES follows.
    if let Some(last_yes) = rest.iter().rposition(|case| case.yes) {
        rest[last_yes..].rotate_left(1);
    }
    ordered.extend(rest);
    ordered
}

/// Two cases on which the mistake shows if one follows the other, whatever prunes the solution has.
fn pair_that_shows(
    mistake: &Mistake,
    cases: &[SolvedCase],
    limits: &Limits,
    budget: &Budget,
) -> Option<[SolvedCase; 2]> {
    let seconds: Vec<&SolvedCase> = cases.iter().filter(|case| !case.yes && passes_prunes(&case.maze)).collect();
    for first in cases.iter().filter(|case| case.maze.grid.tiles().len() as u64 <= WORK_PER_PAIR) {
        let mut stale = StaleState::new(limits);
        stale.read(&first.maze, Some(first.yes));
        for &second in &seconds {
            let mut meter = WorkMeter::with_allowance(budget, WORK_PER_PAIR);
            if mistake.fails(&stale.context(&second.maze, second.yes), &Variants::All, &mut meter) == Ok(true) {
                return Some([first.clone(), second.clone()]);
            }
        }
    }
    None
}
