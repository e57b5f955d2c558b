//! Names the known mistake that a program has, from nothing but its answers.
//!
//! A name is given only if some variant of the mistake is wrong where the program is wrong, and right where it is right,
//! on every case tried. Where the variants' styles leave an answer open, either fits.

use std::cmp::Reverse;

use crate::audit::{Mistake, StaleState, Variants};
use crate::budget::{Budget, WorkMeter};
use crate::maze::{Limits, SolvedCase};

/// The work for one mistake on one case. The failing input may be of any size, and what takes longer is left open.
const WORK_PER_CASE: u64 = 200_000;
const DECIDING_CASES: usize = 8;

/// One run of the program.
pub struct Transcript {
    pub cases: Vec<SolvedCase>,
    pub answers: Vec<bool>,
}

/// The known mistakes that give these answers, the most likely first.
pub fn matching_mistakes(transcripts: &[Transcript], limits: &Limits, budget: &Budget) -> Vec<&'static Mistake> {
    let with_fit = |mistake| Some((mistake, fit(mistake, transcripts, limits, budget)?));
    let mut matches: Vec<(&Mistake, usize)> = Mistake::all().iter().filter_map(with_fit).collect();
    matches.sort_by_key(|&(_, predicted)| Reverse(predicted));
    matches.into_iter().filter(|_| !budget.is_spent()).map(|(mistake, _)| mistake).collect()
}

/// For each of the mistakes, some cases that it is sure to get wrong and another of them is not.
pub fn deciding_cases<'a>(
    mistakes: &[&Mistake],
    cases: impl Iterator<Item = &'a SolvedCase> + Clone,
    limits: &Limits,
    budget: &Budget,
) -> Vec<SolvedCase> {
    let fresh = StaleState::new(limits);
    let fails = |mistake: &Mistake, case: &SolvedCase| {
        let mut meter = WorkMeter::with_allowance(budget, WORK_PER_CASE);
        mistake.survivors(&fresh.context(&case.maze, case.yes), &mut meter).is_ok_and(|it| it.is_empty())
    };
    let mut deciding = Vec::new();
    for mistake in mistakes {
        let decides = |case: &&SolvedCase| fails(mistake, case) && mistakes.iter().any(|other| !fails(other, case));
        deciding.extend(cases.clone().filter(decides).take(DECIDING_CASES).cloned());
    }
    deciding
}

/// How many of the answers the mistake predicts. `None` if it rules one out, or predicts no wrong one.
fn fit(mistake: &Mistake, transcripts: &[Transcript], limits: &Limits, budget: &Budget) -> Option<usize> {
    if mistake.is_stale && limits.one_case {
        return None;
    }
    let meter = || WorkMeter::with_allowance(budget, WORK_PER_CASE);
    let mut candidates = Variants::All;
    let mut predicted = 0;
    let mut predicts_a_wrong_answer = false;
    for Transcript { cases, answers } in transcripts {
        let mut stale = StaleState::new(limits);
        for (index, (case, &answer)) in cases.iter().zip(answers).enumerate() {
            let survivors = mistake.survivors(&stale.context(&case.maze, case.yes), &mut meter());
            // What it leaves behind depends on whether it found a path, correctly or not.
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
            predicted += 1;
            predicts_a_wrong_answer |= !is_right;
        }
    }
    predicts_a_wrong_answer.then_some(predicted)
}
