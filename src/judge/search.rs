//! Looks for a failure: in the given cases, in generated ones from small to large, and last in a file like `gen`'s.
//!
//! A time-out does not end the search. It goes on with lighter cases, because a wrong answer is more useful to know,
//! and because with no time limit set only a missing parity prune makes slowness a failure.

use std::time::{Duration, Instant};

use rustc_hash::FxHashSet;

use super::batch::{ONE_CASE_BATCH, STAGE_CASES, STAGE_TIME, take_batch};
use super::examine::{Examiner, Failure, FailureKind};
use super::hard_cases::HardCases;
use super::missing_prunes::{MissingPrune, missing_prunes};
use super::runner::{JudgedRun, TIMED_CASES};
use super::steps::ProgressReporter;
use super::workload::Workload;
use super::{FailedCase, GivenFile, JudgeError, UsedLimits};
use crate::audit::easy_case;
use crate::budget::Budget;
use crate::generate::{Generator, enumerate, largest_cases};
use crate::maze::{Limits, Maze, SolvedCase};
use crate::text::counted;

/// A person can read an input of this many cells at once.
pub const MAX_READABLE_CELLS: u32 = 16;
/// Every maze of up to this many cells is tried.
const MAX_TINY_CELLS: u32 = 6;
/// A stage makes at least this many runs, even after its time is up.
const STAGE_RUNS: u32 = 3;
/// The stages are: all tiny mazes, random small ones, mixed ones of any size, and the extreme and timed cases.
const STAGES: u32 = 4;
/// What starting a run costs us. It bounds the runs of a stage where each case needs its own.
const RUN_OVERHEAD: Duration = Duration::from_millis(3);
/// The cases of a run grow by this factor while the solution has time to spare.
const BATCH_GROWTH_FACTOR: u32 = 5;
const LARGEST_BATCH: usize = 2_500;
/// A search with every prune takes far less than this on any run, apart from starting.
const SUSPICIOUS_TIME: Duration = Duration::from_millis(300);

#[derive(Default)]
pub struct SearchResult {
    pub failure: Option<Failure>,
    /// It was too slow for some cases, which is no failure without a time limit.
    pub was_slow: bool,
    /// `None` if there was no reason to look.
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
    progress: &'s mut ProgressReporter<'b>,
    used_limits: &'s UsedLimits,
    /// Heavier cases are left out, because the program has been too slow for them.
    heaviest_allowed: Workload,
    /// The most cases in one run. It is lowered for a program that is slow on every case.
    max_cases_per_run: usize,
    /// Reported unless a worse failure is found.
    time_out: Option<Failure>,
    has_failed_given: bool,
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
        used_limits: &'s UsedLimits,
        generator: &'s mut Generator<'a>,
        budget: &'a Budget,
        progress: &'s mut ProgressReporter<'b>,
    ) -> Self {
        Self {
            examiner,
            generator,
            budget,
            progress,
            used_limits,
            heaviest_allowed: Workload::NeedsPrunes,
            max_cases_per_run: usize::MAX,
            time_out: None,
            has_failed_given: false,
            found: SearchResult::default(),
        }
    }

    pub fn run(mut self, given: &[GivenFile], seed: u64, hard: &HardCases) -> Result<SearchResult, JudgeError> {
        match self.given_files(given).and_then(|()| self.stages(seed, hard)).and_then(|()| self.hard_cases(hard)) {
            Ok(()) => self.found.failure = self.judge_speed()?,
            Err(Stop::Failed(failure)) if failure.kind == FailureKind::SlowFile => {
                self.found.failure = self.time_out.or(Some(*failure));
            }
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
            self.progress.say(format!("the cases of {}", file.name));
            self.found.remarks.extend(file.remarks(self.limits().one_case));
            if self.time_out.is_some() {
                break;
            }
            let cases_per_run = if file.is_judged_whole { usize::MAX } else { TIMED_CASES };
            self.examiner.runner.cases_per_run = cases_per_run;
            let failure = self.given_file(file)?;
            if std::mem::take(&mut self.examiner.has_split_a_slow_run) && failure.is_none() {
                let name = &file.name;
                self.found.remarks.push(format!(
                    "All of {name} together takes longer than the time limit, so the limit was applied to \
                     {TIMED_CASES} cases at a time."
                ));
            }
            if let Some(failure) = failure {
                self.has_failed_given = true;
                self.record_given_failure(number, file, &failure);
                self.fail(failure)?;
            }
            self.examiner.runner.cases_per_run = TIMED_CASES;
            if self.time_out.is_none() {
                // One hard file must not make the rest of the test easier.
                self.heaviest_allowed = Workload::NeedsPrunes;
            }
        }
        Ok(())
    }

    fn given_file(&mut self, file: &GivenFile) -> Result<Option<Failure>, JudgeError> {
        let (passed, failure) = self.examine(&file.cases)?;
        let Some(failure) = failure else {
            self.found.given_passed += passed;
            if let skipped @ 1.. = file.cases.len() - passed {
                let (skipped, name) = (counted(skipped, "case"), &file.name);
                self.found.remarks.push(format!("It was too slow to be tested on {skipped} of {name}."));
            }
            return Ok(None);
        };
        Ok(Some(failure))
    }

    fn record_given_failure(&mut self, number: usize, file: &GivenFile, failure: &Failure) {
        let name = &file.name;
        if failure.kind != FailureKind::Repeatable {
            self.found.remarks.push(format!("This was found with the cases of {name}."));
            return;
        }
        // The failure's cases are those of the file in the same order, but some may have been left out.
        let mut in_file = file.cases.iter().zip(&file.indices);
        let indices: Vec<usize> = failure
            .cases
            .iter()
            .filter_map(|case| in_file.find(|(it, _)| *it == case).map(|(_, &index)| index))
            .collect();
        for wrong in &failure.wrong {
            let case = indices[wrong.index];
            self.found.failed_cases.push(FailedCase { file: number, case, sentence: wrong.short_sentence() });
        }
        self.found.given_passed += failure.judged - failure.wrong.len();
        let first = indices[failure.first().index] + 1;
        let failed = failure.wrong.len();
        self.found.remarks.push(match file.cases.len() - failure.judged {
            0 => format!(
                "In {name} it fails {failed} of {}, starting with case {first}.",
                counted(file.cases.len(), "case")
            ),
            rest => {
                let (failed, rest) = (counted(failed, "case"), counted(rest, "case"));
                format!("In {name} it fails {failed}, starting with case {first}. Another {rest} could not be judged.")
            }
        });
    }

    fn stages(&mut self, seed: u64, hard: &HardCases) -> Result<(), Stop> {
        let limits = self.limits();
        let budget = self.budget;
        let tiny_sizes = enumerate::sizes(&limits.rows, &limits.columns, MAX_TINY_CELLS);
        let tiny_mazes = tiny_sizes.into_iter().flat_map(|size| enumerate::mazes(size, &limits.steps));
        let mut tiny = tiny_mazes.filter_map(|maze| easy_case(maze, budget));
        // One case alone, for a program that fails whatever it is given.
        let first = tiny.next().or_else(|| self.generator.ordinary());
        self.batch(first.as_slice())?;
        self.stage(1, |_| tiny.next())?;

        let small_sizes = enumerate::sizes(&limits.rows, &limits.columns, MAX_READABLE_CELLS);
        let mut seen: FxHashSet<Maze> = FxHashSet::default();
        self.stage(2, |generator| {
            // This many repeats in a row mean that the limits allow almost no new case.
            let mut drafts = (0..TIMED_CASES).filter_map(|_| generator.random_of_sizes(&small_sizes));
            drafts.find(|case| seen.insert(case.maze.clone()))
        })?;

        for case in largest_cases(seed, limits, budget).chunks(1) {
            self.batch(case)?;
        }
        let mut mixed = hard.mixed.iter().cloned();
        self.stage(3, |generator| mixed.next().or_else(|| generator.mixed()))?;
        for group in self.generator.extreme_cases() {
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
            let batch = take_batch(
                std::iter::from_fn(|| next(self.generator)),
                size.min(STAGE_CASES - tried).min(self.max_cases_per_run),
            );
            spent += started.elapsed();
            let spent_before = self.examiner.time_spent;
            self.batch(&batch)?;
            let time = self.examiner.time_spent - spent_before;
            spent += time + RUN_OVERHEAD * if one_case { batch.len() as u32 } else { 1 };
            tried += batch.len();
            if runs == 1 {
                self.found.sample.extend(self.light_enough(&batch));
            }

            let by_time = ((spent.as_millis() * 100 / STAGE_TIME.as_millis()) as u32).min(runs * 100 / STAGE_RUNS);
            let percent = by_time.max((tried * 100 / STAGE_CASES) as u32).min(100);
            self.progress.advance_to(((number - 1) * 100 + percent) / STAGES);
            if batch.is_empty() || percent == 100 {
                break;
            }
            let next_time = time.saturating_sub(self.examiner.start_up.unwrap_or_default()) * BATCH_GROWTH_FACTOR;
            if !one_case && next_time < STAGE_TIME.min(self.examiner.runner.time_limit / 2) {
                size = LARGEST_BATCH.min(size * BATCH_GROWTH_FACTOR as usize);
            }
        }
        Ok(())
    }

    fn hard_cases(&mut self, hard: &HardCases) -> Result<(), Stop> {
        self.progress.say("timing it on hard cases");
        self.examiner.runner.files(&hard.timed_file).try_for_each(|cases| self.batch(cases))?;
        if self.heaviest_allowed < Workload::NeedsSearch || hard.against_guessing.is_empty() {
            return Ok(());
        }
        // One run of them all is far quicker, and most programs pass it.
        if self.examiner.with_short_timeout().try_cases(&hard.against_guessing)?.is_pass() {
            self.found.generated_passed += hard.against_guessing.len();
            return Ok(());
        }
        // Only the answers count here. A correct search may not finish these, and a time-out shows that it does not
        // guess.
        for case in hard.against_guessing.chunks(1) {
            let judged = self.examiner.with_short_timeout().try_cases(case)?;
            if judged.is_time_out() {
                break;
            } else if judged.is_pass() {
                self.found.generated_passed += 1;
            } else {
                self.batch(case)?;
            }
        }
        Ok(())
    }

    /// Once all its answers are right: whether it fails by being slow.
    fn judge_speed(&mut self) -> Result<Option<Failure>, JudgeError> {
        let time_out = self.time_out.take();
        let runner = self.examiner.runner;
        let usual_time = SUSPICIOUS_TIME + self.examiner.start_up.unwrap_or_default();
        let most_time = if self.used_limits.is_time_set { runner.limits.time_limit() } else { usual_time };
        if time_out.is_none() && !self.found.was_slow && self.examiner.usage.cpu_time <= most_time {
            return Ok(None);
        }
        self.progress.say("looking for why it is slow");
        let missing = self.found.missing_prunes.insert(missing_prunes(self.examiner, self.budget)?);
        // The user's own failing cases are the best to report, then the few that need a prune, then a whole file.
        let is_generated = time_out.is_some() && !self.has_failed_given;
        let deciding =
            missing.first().filter(|it| if self.used_limits.is_time_set { is_generated } else { it.is_parity() });
        if let Some(MissingPrune { cases, .. }) = deciding
            && let JudgedRun { result: Err(fault), run } =
                runner.with_time_limit(self.used_limits.time).try_cases(cases)?
            && fault.is_time_out()
        {
            return Ok(Some(Failure::of_last_case(FailureKind::SlowFile, cases, fault, run)));
        }
        Ok(time_out)
    }

    fn batch(&mut self, cases: &[SolvedCase]) -> Result<(), Stop> {
        self.progress.say(format!("{} passed", counted(self.found.given_passed + self.found.generated_passed, "case")));
        let (passed, failure) = self.examine(cases)?;
        self.found.generated_passed += passed;
        failure.map_or(Ok(()), |failure| self.fail(failure))
    }

    fn fail(&mut self, failure: Failure) -> Result<(), Stop> {
        let has_lighter_cases =
            failure.kind == FailureKind::SlowFile || heaviest_of(&failure.cases) != Workload::Trivial;
        if !failure.first().fault.is_time_out() || !has_lighter_cases || self.time_out.is_some() {
            return Err(Stop::Failed(failure.into()));
        }
        self.heaviest_allowed = Workload::Trivial;
        self.time_out = Some(failure);
        Ok(())
    }

    fn light_enough(&self, cases: &[SolvedCase]) -> Vec<SolvedCase> {
        let is_light = |case: &&SolvedCase| {
            self.heaviest_allowed == Workload::NeedsPrunes || Workload::of(&case.maze) <= self.heaviest_allowed
        };
        cases.iter().filter(is_light).cloned().collect()
    }

    /// How many of the cases it passed, and its failure. Cases that are too heavy for it count for neither.
    fn examine(&mut self, cases: &[SolvedCase]) -> Result<(usize, Option<Failure>), JudgeError> {
        let cases = self.light_enough(cases);
        let heaviest = heaviest_of(&cases);
        let run_length = if self.limits().one_case { 1 } else { self.max_cases_per_run };
        let failure = if self.used_limits.is_time_set || (heaviest == Workload::Trivial && self.limits().one_case) {
            self.examiner.examine(&cases)?
        } else if cases.len() > run_length {
            return self.examine_in_parts(&cases, run_length);
        } else if heaviest == Workload::Trivial {
            match self.examiner.examine(&cases)? {
                Some(failure) if failure.kind == FailureKind::SlowFile => {
                    self.note_slow_run(failure.run.cpu_time);
                    self.max_cases_per_run = failure.cases.len().div_ceil(4);
                    return self.examine(&cases);
                }
                failure => failure,
            }
        } else {
            // The run can stop at HDU's limit, because going over it is only a caution.
            let timeout = self.used_limits.time.max(self.examiner.start_up.unwrap_or_default() * 2);
            let judged = self.examiner.runner.with_timeout(timeout).try_cases(&cases)?;
            if !judged.is_time_out() {
                self.examiner.examine_run(&cases, judged)?
            } else if cases.len() > TIMED_CASES {
                return self.examine_in_parts(&cases, TIMED_CASES);
            } else {
                self.note_slow_run(timeout);
                self.heaviest_allowed = heaviest.next_lighter();
                return self.examine(&cases);
            }
        };
        Ok((if failure.is_none() { cases.len() } else { 0 }, failure))
    }

    fn examine_in_parts(&mut self, cases: &[SolvedCase], size: usize) -> Result<(usize, Option<Failure>), JudgeError> {
        let mut total = 0;
        for (number, part) in cases.chunks(size).enumerate() {
            let (passed, failure) = self.examine(part)?;
            total += passed;
            if let Some(failure) = failure {
                let is_in_place =
                    total == number * size && failure.cases == part && failure.kind != FailureKind::SlowFile;
                return Ok((total, Some(if is_in_place { failure.within(cases, total) } else { failure })));
            }
        }
        Ok((total, None))
    }

    fn note_slow_run(&mut self, time: Duration) {
        self.found.was_slow = true;
        self.examiner.usage.cpu_time = self.examiner.usage.cpu_time.max(time);
    }
}

fn heaviest_of(cases: &[SolvedCase]) -> Workload {
    cases.iter().map(|case| Workload::of(&case.maze)).max().unwrap_or(Workload::Trivial)
}
