//! Names the known mistake that a program has, using only its answers.
//!
//! A name is given only if some variant of the mistake is wrong where the program is wrong, and right where it is right,
//! on every case tried. If the answer to a case depends on coding style, both YES and NO match.

use std::cmp::Reverse;

use crate::audit::{Mistake, StaleState, Variants};
use crate::budget::{Budget, WorkMeter};
use crate::maze::{Limits, SolvedCase};

/// The work for one mistake on one case. The failing input may be of any size, and a case that needs more is skipped.
const WORK_PER_CASE: u64 = 200_000;
const DISTINGUISHING_CASES: usize = 8;

/// The cases of one run, and what the program answered.
pub struct RunAnswers {
    pub cases: Vec<SolvedCase>,
    pub answers: Vec<bool>,
}

/// The known mistakes that give these answers, the most likely first.
pub fn matching_mistakes(runs: &[RunAnswers], limits: &Limits, budget: &Budget) -> Vec<&'static Mistake> {
    let with_count = |mistake| Some((mistake, count_predicted(mistake, runs, limits, budget)?));
    let mut matches: Vec<(&Mistake, usize)> = Mistake::all().iter().filter_map(with_count).collect();
    matches.sort_by_key(|&(_, predicted)| Reverse(predicted));
    matches.into_iter().filter(|_| !budget.is_spent()).map(|(mistake, _)| mistake).collect()
}

/// For each mistake, some cases that it always gets wrong, but that one of the other mistakes may get right.
pub fn distinguishing_cases<'a>(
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
    let mut chosen = Vec::new();
    for mistake in mistakes {
        let distinguishes =
            |case: &&SolvedCase| fails(mistake, case) && mistakes.iter().any(|other| !fails(other, case));
        chosen.extend(cases.clone().filter(distinguishes).take(DISTINGUISHING_CASES).cloned());
    }
    chosen
}

/// How many of the answers the mistake predicts. `None` if it contradicts an answer, or predicts no wrong answer.
fn count_predicted(mistake: &Mistake, runs: &[RunAnswers], limits: &Limits, budget: &Budget) -> Option<usize> {
    if mistake.is_stale && limits.one_case {
        return None;
    }
    let meter = || WorkMeter::with_allowance(budget, WORK_PER_CASE);
    let mut candidates = Variants::All;
    let mut predicted = 0;
    let mut predicts_a_wrong_answer = false;
    for RunAnswers { cases, answers } in runs {
        let mut stale = StaleState::new(limits);
        for (index, (case, &answer)) in cases.iter().zip(answers).enumerate() {
            let survivors = mistake.survivors(&stale.context(&case.maze, case.yes), &mut meter());
            // The state left for the next case depends on the program's own answer, not on the right one.
            stale.read(&case.maze, Some(answer));
            let Ok(survivors) = survivors else { continue };
            let is_unpredictable =
                !survivors.is_empty() && mistake.may_fail(case, &cases[..index], &mut meter()) != Ok(false);
            if is_unpredictable {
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
