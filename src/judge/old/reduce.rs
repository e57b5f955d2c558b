//! From the run that a solution failed to a smallest input on which it fails in the same way.

use std::time::Duration;

use super::stress::{GLANCE, fill};
use super::{Failure, Fault, Progress, RunError, Solution};
use crate::audit::{SolvedCase, file_cases, total_cells};
use crate::generate::Generator;
use crate::generate::enumerate::{self, Size};
use crate::generate::shrink::shrink;
use crate::maze::Limits;
use crate::solve::Budget;

/// After this long, the smallest failure so far is reported.
const PATIENCE: Duration = Duration::from_secs(20);
/// On a busy machine any run may take this long.
const HICCUP: Duration = Duration::from_millis(250);
/// The cases tried in each smaller size, and the more that are tried while the failure is too large to take in.
const FRESH_CASES: usize = 600;
const MORE_ROUNDS: usize = 8;

impl Solution {
    /// `quickest` is the shortest run that has passed, if any has.
    pub(super) fn reduce(
        &self,
        failure: Failure,
        limits: &Limits,
        generator: &mut Generator,
        quickest: Option<Duration>,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Failure, RunError> {
        let is_time_out = matches!(failure.wrong.fault, Fault::TimeOut { .. });
        let solution = &if is_time_out { self.hasty(quickest)? } else { self.clone() };
        let budget = Budget::new(PATIENCE).with_cancel(self.cancel.clone());
        let mut reducer = Reducer { solution, kind: failure.wrong.fault.kind(), limits, budget, progress };

        let beginning = &failure.cases[..=failure.wrong.case];
        let shrunk = reducer.shrink(beginning)?;
        // Small cases are tried first, so a later time-out is a slow search, which none of them shows.
        let smallest = if is_time_out && quickest.is_some() { shrunk } else { reducer.afresh(shrunk, generator)? };
        let mut candidates = vec![&smallest[..], &beginning[failure.wrong.case..], beginning];
        candidates.dedup();
        for cases in candidates {
            if let Some(wrong) = self.check(&file_cases(cases))?.into_iter().next() {
                return Ok(Failure { cases: cases.to_vec(), wrong });
            }
        }
        // It does not fail every time, or only with the cases that follow.
        Ok(failure)
    }

    /// Waiting out the whole limit at every step would take minutes. The result is confirmed with it instead.
    fn hasty(&self, quickest: Option<Duration>) -> Result<Self, RunError> {
        let start_up = quickest.map_or_else(|| self.try_on(&[]).map(|trial| trial.time), Ok)?;
        let time_limit = start_up.saturating_mul(4).max(self.time_limit / 8).max(HICCUP).min(self.time_limit);
        Ok(Self { time_limit, ..self.clone() })
    }
}

struct Reducer<'a> {
    solution: &'a Solution,
    kind: &'static str,
    limits: &'a Limits,
    budget: Budget,
    progress: &'a mut dyn FnMut(Progress),
}

impl Reducer<'_> {
    /// If the solution fails these in the same way, how many of them it takes at most.
    fn failing_length(&self, cases: &[SolvedCase]) -> Result<Option<usize>, RunError> {
        Ok(match self.solution.try_on(&file_cases(cases))?.result {
            Ok(wrong) => wrong.iter().find(|wrong| wrong.fault.kind() == self.kind).map(|wrong| wrong.case + 1),
            Err(fault) => (fault.kind() == self.kind).then_some(cases.len()),
        })
    }

    fn still_fails(&mut self, cases: &[SolvedCase]) -> Result<bool, RunError> {
        let fails = self.failing_length(cases)?.is_some();
        if fails {
            (self.progress)(Progress::Shrinking { cases: cases.len(), cells: total_cells(cases) });
        }
        Ok(fails)
    }

    fn shrink(&mut self, mut cases: &[SolvedCase]) -> Result<Vec<SolvedCase>, RunError> {
        (self.progress)(Progress::Shrinking { cases: cases.len(), cells: total_cells(cases) });
        // Nearly always the last case is enough, or the last two.
        for length in [1, 2] {
            if length < cases.len() && self.still_fails(&cases[cases.len() - length..])? {
                cases = &cases[cases.len() - length..];
            }
        }
        let budget = self.budget.clone();
        shrink(cases.to_vec(), self.limits, &budget, |cases| self.still_fails(cases))
    }

    /// Shrinking step by step can get stuck, so try new cases in every size, or pair of sizes, that would be smaller.
    fn afresh(&mut self, mut best: Vec<SolvedCase>, generator: &mut Generator) -> Result<Vec<SolvedCase>, RunError> {
        let sizes = enumerate::sizes(&self.limits.rows, &self.limits.columns, GLANCE);
        let mut mixes: Vec<Vec<Size>> = sizes.iter().map(|&size| vec![size]).collect();
        if best.len() > 1 {
            mixes.extend(sizes.iter().enumerate().flat_map(|(at, &a)| sizes[at..].iter().map(move |&b| vec![a, b])));
        }
        let total = |mix: &[Size]| u64::from(mix.iter().map(|size| size.cells()).sum::<u32>());
        mixes.retain(|mix| total(mix) <= GLANCE.into());
        mixes.sort_by_key(|mix| total(mix));

        for _ in 0..=MORE_ROUNDS {
            for mix in &mixes {
                if total(mix) >= total_cells(&best) || self.budget.is_spent() {
                    break;
                }
                let batch = fill((0..2 * FRESH_CASES).filter_map(|_| generator.of_any_size(mix)), FRESH_CASES);
                if let Some(length) = self.failing_length(&batch)?.filter(|&length| length > 0) {
                    best = std::cmp::min_by_key(best, self.shrink(&batch[..length])?, |cases| total_cells(cases));
                }
            }
            if total_cells(&best) <= GLANCE.into() {
                break;
            }
        }
        Ok(best)
    }
}
