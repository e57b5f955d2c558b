//! Looks for a failure: in the given cases, in generated ones from small to large, and last in a file like `gen`'s.

use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::examine::{Examiner, Failure, FailureKind, TIMED_CASES};
use super::prunes::{self, MissingPrune};
use super::steps::Steps;
use super::{FailedCase, GivenFile, JudgeError};

use crate::audit::easy_case;
use crate::budget::Budget;
use crate::generate::{GenerateError, Generator, enumerate, generate};
use crate::maze::{Limits, Maze, SolvedCase, total_cells};
use crate::text::counted;

/// Inputs of at most this many cells are read at a glance.
pub const GLANCE: u32 = 16;
/// Every maze of up to this many cells is tried.
const TINY: u32 = 6;
/// A stage ends after this many cases, or after this time if it has had a few runs.
const STAGE_CASES: usize = 6_000;
const STAGE_TIME: Duration = Duration::from_millis(600);
const STAGE_RUNS: u32 = 3;
/// Every tiny maze, random small ones, those of the full size, and the extreme ones with the timed file.
const STAGES: u32 = 4;
/// What starting a run costs us. It bounds the runs of a stage where each case needs its own.
const RUN_OVERHEAD: Duration = Duration::from_millis(3);
/// The cases of a run grow by this factor while the solution has time to spare.
const GROWTH: u32 = 5;
const LARGEST_BATCH: usize = 2_500;
const BATCH_CELLS: u64 = 200_000;
/// Where each case needs a run of its own, a batch has this many.
pub const ONE_CASE_BATCH: usize = 8;
/// One case in this many has no design to it, in case all the designs overlook something.
const AIMLESS_SHARE: usize = 8;
/// Under wide limits the timed file has fewer cases, so that it is made in seconds.
const TIMED_CELLS: u32 = 1_000_000;

#[derive(Default)]
pub struct SearchResult {
    pub failure: Option<Failure>,
    /// Known already if the timed file was too slow.
    pub missing_prunes: Option<Vec<MissingPrune>>,
    pub given_passed: usize,
    pub generated_passed: usize,
    /// Some of the generated cases that passed, of all sizes, and none of them costly.
    pub sample: Vec<SolvedCase>,
    pub failed_cases: Vec<FailedCase>,
    /// What there is to say about the given files.
    pub remarks: Vec<String>,
}

pub struct Search<'s, 'a, 'b> {
    examiner: &'s mut Examiner<'a>,
    generator: &'s mut Generator<'a>,
    budget: &'a Budget,
    steps: &'s mut Steps<'b>,
    found: SearchResult,
}

/// Why the search ends early.
enum Stop {
    Failed(Box<Failure>),
    Error(JudgeError),
}

impl From<JudgeError> for Stop {
    fn from(error: JudgeError) -> Self {
        Self::Error(error)
    }
}

impl<'s, 'a, 'b> Search<'s, 'a, 'b> {
    pub fn new(
        examiner: &'s mut Examiner<'a>,
        generator: &'s mut Generator<'a>,
        budget: &'a Budget,
        steps: &'s mut Steps<'b>,
    ) -> Self {
        Self { examiner, generator, budget, steps, found: SearchResult::default() }
    }

    pub fn run(mut self, given: &[GivenFile], seed: u64) -> Result<SearchResult, JudgeError> {
        match self.given_files(given).and_then(|()| self.stages()).and_then(|()| self.timed_file(seed)) {
            Ok(()) => {}
            Err(Stop::Failed(failure)) => self.found.failure = Some(*failure),
            Err(Stop::Error(error)) => return Err(error),
        }
        Ok(self.found)
    }

    fn limits(&self) -> &'a Limits {
        self.examiner.runner.limits
    }

    fn given_files(&mut self, given: &[GivenFile]) -> Result<(), Stop> {
        for (number, file) in given.iter().enumerate() {
            self.steps.say(format!("the cases of {}", file.name));
            self.found.remarks.extend(file.remarks(self.limits().one_case));
            let failure = self.examiner.examine(&file.cases)?;
            if std::mem::take(&mut self.examiner.has_split_a_slow_run) && failure.is_none() {
                let name = &file.name;
                let remark = format!(
                    "As a whole, {name} takes longer than the limit. Time was judged on {TIMED_CASES} cases at once."
                );
                self.found.remarks.push(remark);
            }
            if let Some(failure) = failure {
                self.record_given_failure(number, file, &failure);
                return Err(Stop::Failed(failure.into()));
            }
            self.found.given_passed += file.cases.len();
        }
        Ok(())
    }

    fn record_given_failure(&mut self, number: usize, file: &GivenFile, failure: &Failure) {
        let name = &file.name;
        if failure.kind != FailureKind::Repeatable {
            self.found.remarks.push(format!("This was found with the cases of {name}."));
            return;
        }
        for wrong in &failure.wrong {
            let case = file.indices[wrong.index];
            self.found.failed_cases.push(FailedCase { file: number, case, sentence: wrong.short_sentence() });
        }
        self.found.given_passed += failure.judged - failure.wrong.len();
        let first = file.indices[failure.first().index] + 1;
        let remark = match file.cases.len() - failure.judged {
            0 => {
                let total = counted(file.cases.len(), "case");
                format!("In {name} it fails {} of {total}, first case {first}.", failure.wrong.len())
            }
            rest => {
                let failed = counted(failure.wrong.len(), "case");
                format!(
                    "In {name} it fails {failed}, first case {first}. The last {} could not be judged.",
                    counted(rest, "case")
                )
            }
        };
        self.found.remarks.push(remark);
    }

    fn stages(&mut self) -> Result<(), Stop> {
        let limits = self.limits();
        let budget = self.budget;
        let tiny_sizes = enumerate::sizes(&limits.rows, &limits.columns, TINY);
        let tiny_mazes = tiny_sizes.into_iter().flat_map(|size| enumerate::mazes(size, &limits.steps));
        let mut tiny = tiny_mazes.filter_map(|maze| easy_case(maze, budget));
        // One case alone, for a program that fails whatever it is given.
        let first = tiny.next().or_else(|| self.generator.ordinary());
        self.batch(first.as_slice())?;
        self.stage(1, |_| tiny.next())?;

        let small_sizes = enumerate::sizes(&limits.rows, &limits.columns, GLANCE);
        let mut seen: FxHashSet<Maze> = FxHashSet::default();
        self.stage(2, |generator| {
            // So many repeats in a row mean that the limits have hardly another case to offer.
            let mut drafts = (0..TIMED_CASES).filter_map(|_| generator.of_any_size(&small_sizes));
            drafts.find(|case| seen.insert(case.maze.clone()))
        })?;

        let mut made = 0;
        self.stage(3, |generator| {
            made += 1;
            let aimless = if made % AIMLESS_SHARE == 0 { generator.aimless() } else { None };
            aimless.or_else(|| generator.ordinary())
        })?;
        for group in self.generator.special() {
            self.batch(&group)?;
        }
        Ok(())
    }

    fn stage(&mut self, number: u32, mut next: impl FnMut(&mut Generator) -> Option<SolvedCase>) -> Result<(), Stop> {
        let one_case = self.limits().one_case;
        let mut size = if one_case { ONE_CASE_BATCH } else { TIMED_CASES };
        let mut tried = 0;
        // The program is charged what it would take on an idle machine, so that a busy one tests no less.
        let mut spent = Duration::ZERO;
        for runs in 1.. {
            let started = Instant::now();
            let batch = fill(std::iter::from_fn(|| next(self.generator)), size.min(STAGE_CASES - tried));
            spent += started.elapsed();
            let spent_before = self.examiner.time_spent;
            self.batch(&batch)?;
            let time = self.examiner.time_spent - spent_before;
            spent += time + RUN_OVERHEAD * if one_case { batch.len() as u32 } else { 1 };
            tried += batch.len();
            if runs == 1 {
                self.found.sample.extend_from_slice(&batch);
            }

            let by_time = ((spent.as_millis() * 100 / STAGE_TIME.as_millis()) as u32).min(runs * 100 / STAGE_RUNS);
            let percent = by_time.max((tried * 100 / STAGE_CASES) as u32).min(100);
            self.steps.advance_to(((number - 1) * 100 + percent) / STAGES);
            if batch.is_empty() || percent == 100 {
                break;
            }
            let next_time = time.saturating_sub(self.examiner.start_up.unwrap_or_default()) * GROWTH;
            if !one_case && next_time < STAGE_TIME.min(self.examiner.runner.time_limit / 2) {
                size = LARGEST_BATCH.min(size * GROWTH as usize);
            }
        }
        Ok(())
    }

    fn timed_file(&mut self, seed: u64) -> Result<(), Stop> {
        self.steps.say("timing it on a file like gen's");
        let file = file_like_gens(seed, self.limits());
        let runs = file.chunks(if self.limits().one_case { 1 } else { TIMED_CASES });
        for cases in runs {
            let first = self.examiner.runner.try_cases(cases)?;
            if first.is_time_out() {
                self.blame_a_missing_prune()?;
            }
            let failure = self.examiner.examine_trial(cases, first)?;
            self.count(cases, failure)?;
        }
        Ok(())
    }

    /// The few cases that need a prune say more than a whole file, and are found sooner than by shrinking it.
    fn blame_a_missing_prune(&mut self) -> Result<(), Stop> {
        let runner = self.examiner.runner;
        let missing = prunes::missing(self.examiner, Duration::ZERO, self.budget)?;
        let Some(MissingPrune { cases, .. }) = self.found.missing_prunes.insert(missing).first() else { return Ok(()) };
        let trial = runner.try_cases(cases)?;
        match trial.result {
            Err(fault) if fault.is_time_out() => {
                Err(Stop::Failed(Failure::of_last_case(FailureKind::SlowFile, cases, fault, trial.run).into()))
            }
            _ => Ok(()),
        }
    }

    fn batch(&mut self, cases: &[SolvedCase]) -> Result<(), Stop> {
        self.steps.say(format!("{} passed", counted(self.found.given_passed + self.found.generated_passed, "case")));
        let failure = self.examiner.examine(cases)?;
        self.count(cases, failure)
    }

    fn count(&mut self, cases: &[SolvedCase], failure: Option<Failure>) -> Result<(), Stop> {
        if let Some(failure) = failure {
            return Err(Stop::Failed(failure.into()));
        }
        self.found.generated_passed += cases.len();
        Ok(())
    }
}

fn file_like_gens(seed: u64, limits: &Limits) -> Vec<SolvedCase> {
    let largest_grid = limits.rows.end().saturating_mul(*limits.columns.end()).max(1);
    let count = ((TIMED_CELLS / largest_grid) as usize).clamp(1, TIMED_CASES);
    let file = match generate(seed, count, limits, u64::MAX) {
        Err(GenerateError::TooNarrow { possible }) => generate(seed, possible as usize, limits, u64::MAX),
        file => file,
    };
    file.map(|file| file.cases).unwrap_or_default()
}

/// Up to `size` cases, and fewer if they are large or slow to make.
pub fn fill(cases: impl Iterator<Item = SolvedCase>, size: usize) -> Vec<SolvedCase> {
    let started = Instant::now();
    let mut total = 0;
    let mut batch = Vec::new();
    for case in cases.take(size) {
        total += total_cells(std::slice::from_ref(&case));
        batch.push(case);
        if total > BATCH_CELLS || started.elapsed() > STAGE_TIME {
            break;
        }
    }
    batch
}
