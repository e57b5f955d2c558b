//! The weaknesses of a generated set, and what would fix them.

use super::costly::CostlyCases;
use super::guessing;
use crate::audit::limits::{self, LimitEnd};
use crate::audit::slow::{self, SlowSolution};
use crate::audit::strong_search::{example_work, example_work_in_time};
use crate::audit::{Audit, Memo, Mistake, audit, file_cases};
use crate::budget::Budget;
use crate::maze::{Limits, SolvedCase};

#[derive(Debug, Default)]
pub struct Shortfall {
    pub missed: Vec<&'static Mistake>,
    /// More cases would catch more mistakes. If this is false, a mistake is missed only because of the limits.
    pub is_too_short: bool,
    pub unreached: Vec<LimitEnd>,
    /// The slow solutions that more cases would time out.
    pub need_more_cases: Vec<&'static SlowSolution>,
    /// There was no room for the YES cases that time out the textbook search in every order of directions.
    pub lacks_slow_yes: bool,
    /// The cases against guessing used all the remaining room, so a larger set would have more of them.
    pub(super) needs_more_room_against_guessing: bool,
    /// How many cases in all, and how many in one file, would time them all out.
    pub total_needed: usize,
    pub per_file_needed: usize,
    /// The slow solutions for which the limits allow no file that is costly enough.
    pub beyond_limits: Vec<&'static SlowSolution>,
    /// The example solution with strong prunes may not finish some file in time.
    pub is_too_hard_for_example: bool,
}

impl Shortfall {
    /// Records the mistakes that none of these inputs catches.
    pub(super) fn audit_logic(&mut self, runs: &[&[SolvedCase]], limits: &Limits, budget: &Budget) {
        let audit_run = |cases: &&[SolvedCase]| audit(&file_cases(cases), limits, &mut Memo::default(), budget);
        self.missed = Audit::combine(&runs.iter().map(audit_run).collect::<Vec<Audit>>()).uncaught().collect();
    }

    pub(super) fn audit_limits(&mut self, files: &[Vec<SolvedCase>], limits: &Limits) {
        self.unreached = limits::unreached(&file_cases(&files.concat()), limits);
    }

    pub(super) fn try_example(&mut self, files: &[Vec<SolvedCase>], limits: &Limits, budget: &Budget) {
        let passes = |file: &Vec<SolvedCase>| {
            let spend = |left: u64, case: &SolvedCase| left.checked_sub(example_work(&case.maze, left, budget)?);
            // The largest grids first: if they are too hard, that shows at once.
            let mut cases: Vec<&SolvedCase> = file.iter().collect();
            cases.sort_by_key(|case| std::cmp::Reverse(case.maze.grid.tiles().len()));
            cases.into_iter().try_fold(example_work_in_time(limits), spend).is_some()
        };
        self.is_too_hard_for_example = !limits::is_within_hdu_size(limits) && !files.iter().rev().all(passes);
    }

    /// Records the slow solutions that none of these inputs times out.
    pub(super) fn audit_speed(&mut self, runs: &[&[SolvedCase]], costly: &CostlyCases, limits: &Limits) {
        let mut uncaught = SlowSolution::unwanted(limits);
        let mut results = Vec::new();
        for cases in runs {
            results.extend(slow::audit_speed(&file_cases(cases), &uncaught, limits));
            results = slow::combine(results);
            uncaught
                .retain(|&solution| !results.iter().any(|result| result.solution == solution && result.is_caught()));
        }
        let needs_more_against_guessing = uncaught.iter().any(|solution| solution.guess.is_some());
        let others = if needs_more_against_guessing { guessing::ENOUGH_CASES } else { 0 };
        self.total_needed = costly.count_needed(others, limits);
        self.per_file_needed = costly.per_file_needed();
        let has_room = self.per_file_needed == 1 || !limits.one_case;
        self.lacks_slow_yes = has_room && costly.has_unused_slow_yes(runs);
        let more_would_catch = |solution: &&SlowSolution| match solution.guess {
            Some(_) => self.needs_more_room_against_guessing,
            None => has_room && costly.can_catch(solution),
        };
        (self.need_more_cases, self.beyond_limits) = uncaught.into_iter().partition(more_would_catch);
    }
}
