//! Shrinks a failing input to the smallest one on which the solution fails in the same way.

use std::time::{Duration, Instant};

use super::batch::{ONE_CASE_BATCH, take_batch};
use super::examine::{Examiner, Failure, FailureKind};
use super::runner::{Runner, TIMED_CASES};
use super::search::MAX_READABLE_CELLS;
use super::steps::ProgressReporter;
use super::{JudgeError, Outcome};
use crate::budget::Budget;
use crate::generate::Generator;
use crate::generate::enumerate::{self, Size};
use crate::generate::shrink::shrink;
use crate::maze::{SolvedCase, total_cells};
use crate::text::counted;

/// After this long, the smallest failure so far is reported.
const SHRINK_TIME: Duration = Duration::from_secs(15);
/// A search that is slow only on a large case shrinks little, and each step takes long.
const SHRINK_TIME_FOR_SLOW_SEARCH: Duration = Duration::from_millis(1_500);
/// The cases tried in each smaller size, and the further rounds while the failure is too large to read.
const RANDOM_CASES: usize = 600;
const MORE_ROUNDS: usize = 8;
/// No further round begins after this long, because a wrong solution should be explained within seconds.
const ROUNDS_TIME: Duration = Duration::from_secs(1);
/// A result is run this many times more, or for this long, to see whether it fails every time.
const REPEATS: usize = 12;
/// A random fault may be rare, so a short input is given more runs to show it.
const REPEATS_FOR_RANDOM_FAULT: usize = 100;
const REPEATING_TIME: Duration = Duration::from_millis(600);

pub fn reduce(
    failure: Failure,
    examiner: &Examiner,
    generator: &mut Generator,
    steps: &mut ProgressReporter,
) -> Result<Failure, JudgeError> {
    match failure.kind {
        FailureKind::SlowFile => Ok(failure),
        FailureKind::Unstable => shrink_unstable(failure, examiner.runner),
        FailureKind::Repeatable => {
            let smallest = smallest_input(&failure, examiner, generator, steps)?;
            let confirmed = confirm(failure, &smallest, examiner.runner)?;
            if confirmed.first().fault.is_time_out() {
                return Ok(confirmed);
            }
            // A random fault happens on nearly every run of a long input, so it can look like a repeatable one.
            Ok(random_failure(&confirmed, examiner.runner)?.unwrap_or(confirmed))
        }
    }
}

fn smallest_input(
    failure: &Failure,
    examiner: &Examiner,
    generator: &mut Generator,
    steps: &mut ProgressReporter,
) -> Result<Vec<SolvedCase>, JudgeError> {
    let outcome = failure.first().fault.outcome();
    let runner = if outcome == Outcome::TimeOut { examiner.with_short_timeout() } else { examiner.runner };
    let allow = |time: Duration| Budget::new(time).with_cancel(runner.cancel.clone());
    let mut reducer = Reducer { runner, outcome, budget: allow(SHRINK_TIME), steps };
    let mut best = reducer.last_cases(&failure.cases[..=failure.first().index])?.to_vec();
    if outcome != Outcome::TimeOut {
        let shrunk = reducer.shrink(&best)?;
        return reducer.try_smaller_random_cases(shrunk, generator, MORE_ROUNDS);
    }
    // Each step towards a smaller time-out has to be waited for, so small cases are tried first.
    best = reducer.try_smaller_random_cases(best, generator, 0)?;
    if total_cells(&best) > MAX_READABLE_CELLS.into() {
        reducer.budget = allow(SHRINK_TIME_FOR_SLOW_SEARCH);
    }
    reducer.shrink(&best)
}

/// The smallest input that fails under the whole time limit. If it sometimes passes, the program is unstable.
fn confirm(failure: Failure, smallest: &[SolvedCase], runner: Runner) -> Result<Failure, JudgeError> {
    let first = failure.first();
    let is_time_out = first.fault.is_time_out();
    let beginning = &failure.cases[..=first.index];
    let mut candidates = vec![smallest, &beginning[first.index..], beginning];
    candidates.dedup();
    for cases in candidates {
        if is_time_out && failure.cases == cases {
            break;
        }
        let repeats = if is_time_out { 1 } else { REPEATS };
        if let Some(confirmed) = repeat(cases, repeats, runner)? {
            return Ok(confirmed);
        }
    }
    if is_time_out {
        // It has been seen twice already.
        return Ok(failure);
    }
    // It fails only with the cases that follow, or only by chance.
    let again = repeat(&failure.cases, REPEATS, runner)?;
    let always_fails = again.is_some_and(|again| again.kind == FailureKind::Repeatable);
    Ok(if always_fails { failure } else { Failure { kind: FailureKind::Unstable, ..failure } })
}

/// If the input is long, a failure that happens only sometimes on its first cases.
fn random_failure(failure: &Failure, runner: Runner) -> Result<Option<Failure>, JudgeError> {
    if failure.cases.len() <= TIMED_CASES {
        return Ok(None);
    }
    let repeated = repeat(&failure.cases[..TIMED_CASES], REPEATS_FOR_RANDOM_FAULT, runner)?;
    Ok(repeated.filter(|repeated| repeated.kind == FailureKind::Unstable))
}

/// A small input on which it sometimes fails. If none is found, the case whose answer changed is reported.
fn shrink_unstable(failure: Failure, runner: Runner) -> Result<Failure, JudgeError> {
    let first = failure.first();
    if failure.cases.len() == 1 {
        return Ok(failure);
    }
    let alone = &failure.cases[first.index..=first.index];
    if let Some(shrunk) = repeat(alone, REPEATS, runner)? {
        return Ok(Failure { kind: FailureKind::Unstable, ..shrunk });
    }
    if first.fault.outcome() == Outcome::WrongAnswer {
        return Ok(Failure::of_last_case(FailureKind::Unstable, alone, first.fault.clone(), failure.run));
    }
    Ok(random_failure(&failure, runner)?.unwrap_or(failure))
}

/// Runs the cases up to `times` times. `None` if they never fail.
fn repeat(cases: &[SolvedCase], times: usize, runner: Runner) -> Result<Option<Failure>, JudgeError> {
    let mut spent = Duration::ZERO;
    let mut has_passed = false;
    let mut failed = None;
    for _ in 0..times {
        let judged = runner.try_cases(cases)?;
        spent += judged.run.time();
        if judged.is_pass() {
            has_passed = true;
        } else {
            failed.get_or_insert(judged);
        }
        if spent > REPEATING_TIME || (has_passed && failed.is_some()) {
            break;
        }
    }
    let Some(failed) = failed else { return Ok(None) };
    let kind = if has_passed { FailureKind::Unstable } else { FailureKind::Repeatable };
    Ok(Some(match failed.result {
        Ok(wrong) => Failure { kind, cases: cases.to_vec(), wrong, judged: cases.len(), run: failed.run },
        Err(fault) => Failure::of_last_case(kind, cases, fault, failed.run),
    }))
}

struct Reducer<'a, 'b> {
    runner: Runner<'a>,
    outcome: Outcome,
    budget: Budget,
    steps: &'a mut ProgressReporter<'b>,
}

impl Reducer<'_, '_> {
    /// The length of the shortest prefix of `cases` that the solution fails in the same way.
    fn failing_length(&self, cases: &[SolvedCase]) -> Result<Option<usize>, JudgeError> {
        let judged = self.runner.try_cases(cases)?;
        if judged.result.as_ref().is_err_and(|fault| fault.outcome() != self.outcome) {
            return Ok(None);
        }
        let (wrong, _) = self.runner.bisect_first_failure(cases, judged)?;
        Ok(wrong.iter().find(|wrong| wrong.fault.outcome() == self.outcome).map(|wrong| wrong.index + 1))
    }

    fn still_fails(&mut self, cases: &[SolvedCase]) -> Result<bool, JudgeError> {
        let fails = match self.runner.try_cases(cases)?.result {
            Ok(wrong) => wrong.iter().any(|wrong| wrong.fault.outcome() == self.outcome),
            Err(fault) => fault.outcome() == self.outcome,
        };
        if fails {
            let size = format!("{} in {}", counted(total_cells(cases), "cell"), counted(cases.len(), "case"));
            self.steps.say(format!("shrinking a failure, now {size}"));
        }
        Ok(fails)
    }

    /// Nearly always the last case is enough, or the last two.
    fn last_cases<'c>(&mut self, cases: &'c [SolvedCase]) -> Result<&'c [SolvedCase], JudgeError> {
        for length in [1, 2].into_iter().filter(|&length| length < cases.len()) {
            let last = &cases[cases.len() - length..];
            if self.still_fails(last)? {
                return Ok(last);
            }
        }
        Ok(cases)
    }

    fn shrink(&mut self, cases: &[SolvedCase]) -> Result<Vec<SolvedCase>, JudgeError> {
        let budget = self.budget.clone();
        shrink(cases.to_vec(), self.runner.limits, &budget, |cases| self.still_fails(cases))
    }

    /// Shrinking step by step can get stuck, so try new cases in every size, or pair of sizes, that would be smaller.
    fn try_smaller_random_cases(
        &mut self,
        mut best: Vec<SolvedCase>,
        generator: &mut Generator,
        more_rounds: usize,
    ) -> Result<Vec<SolvedCase>, JudgeError> {
        let mixes = self.size_mixes(best.len() > 1);
        let count = match self.outcome {
            _ if self.runner.limits.one_case => ONE_CASE_BATCH,
            // A longer input could time out just because it has so many cases.
            Outcome::TimeOut => TIMED_CASES,
            _ => RANDOM_CASES,
        };
        let started = Instant::now();
        for _ in 0..=more_rounds {
            for mix in &mixes {
                if cells_of_mix(mix) >= total_cells(&best) || self.budget.is_spent() {
                    break;
                }
                let batch = take_batch((0..2 * count).filter_map(|_| generator.random_of_sizes(mix)), count);
                if !batch.is_empty()
                    && let Some(length) = self.failing_length(&batch)?
                {
                    let failing = self.last_cases(&batch[..length])?;
                    best = std::cmp::min_by_key(best, self.shrink(failing)?, |cases| total_cells(cases));
                }
            }
            if total_cells(&best) <= MAX_READABLE_CELLS.into() || started.elapsed() > ROUNDS_TIME {
                break;
            }
        }
        Ok(best)
    }

    /// The sizes, and if wanted the pairs of sizes, that are easy to read. Smallest first.
    fn size_mixes(&self, with_pairs: bool) -> Vec<Vec<Size>> {
        let sizes = enumerate::sizes(&self.runner.limits.rows, &self.runner.limits.columns, MAX_READABLE_CELLS);
        let mut mixes: Vec<Vec<Size>> = sizes.iter().map(|&size| vec![size]).collect();
        if with_pairs {
            for (at, &first) in sizes.iter().enumerate() {
                mixes.extend(sizes[at..].iter().map(|&second| vec![first, second]));
            }
        }
        mixes.retain(|mix| cells_of_mix(mix) <= MAX_READABLE_CELLS.into());
        mixes.sort_by_key(|mix| cells_of_mix(mix));
        mixes
    }
}

fn cells_of_mix(mix: &[Size]) -> u64 {
    mix.iter().map(|size| u64::from(size.cells())).sum()
}
