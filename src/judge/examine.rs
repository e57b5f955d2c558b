//! Decides whether a program fails a batch of cases. Nothing counts as a failure until it has been seen twice.

use std::time::Duration;

use super::JudgeError;
use super::fault::{Fault, WrongCase, error_text, output_lines};
use super::process::{Exit, Run};
use super::runner::{JudgedRun, Runner};
use crate::maze::SolvedCase;

/// A run that only looks for a slow case is stopped after this long, or after this many times the program's start-up.
const SHORT_TIMEOUT: Duration = Duration::from_millis(250);
/// The JVM needs a part of this just to start.
const SHORT_TIMEOUT_FOR_JAVA: Duration = Duration::from_secs(1);
const START_UP_FACTOR: u32 = 4;
/// A machine's speed varies by less than this factor, so a larger change in time comes from the program.
const SPEED_VARIATION: u32 = 4;
/// What shells, `env`, Python, Java and Node say when what they should run is not there.
const NOT_FOUND: [&str; 4] =
    ["can't open file", "Could not find or load main class", "Unable to access jarfile", "Cannot find module"];
const NOT_FOUND_STATUS: i32 = 127;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailureKind {
    /// The wrong cases fail every time.
    Repeatable,
    /// The cases take too long together, and no single one is too slow.
    SlowFile,
    /// The wrong case failed in one run, and passed in another.
    Unstable,
}

#[derive(Clone)]
pub struct Failure {
    pub kind: FailureKind,
    pub cases: Vec<SolvedCase>,
    /// In order, and never empty. For a slow file it is the last case, which stands for them all.
    pub wrong: Vec<WrongCase>,
    /// How many of the cases are known to be right or wrong, from the first.
    pub judged: usize,
    /// The run that showed it.
    pub run: Run,
}

impl Failure {
    pub fn first(&self) -> &WrongCase {
        &self.wrong[0]
    }

    /// For a fault of the whole run, which is put on the last case.
    pub fn of_last_case(kind: FailureKind, cases: &[SolvedCase], fault: Fault, run: Run) -> Self {
        let index = cases.len() - 1;
        let wrong = vec![WrongCase { index, expected: cases[index].yes, fault }];
        let judged = if kind == FailureKind::SlowFile { 0 } else { cases.len() };
        Self { kind, cases: cases.to_vec(), wrong, judged, run }
    }

    /// The same failure, in an input that has these cases before it and may have more after it.
    pub fn within(mut self, cases: &[SolvedCase], before: usize) -> Self {
        for wrong in &mut self.wrong {
            wrong.index += before;
        }
        Self { cases: cases.to_vec(), judged: before + self.judged, ..self }
    }
}

/// The most that a passing run has used, among those that are judged on time.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu_time: Duration,
    pub peak_memory: u64,
    /// See [`Runner::own_memory`].
    pub own_memory: u64,
}

pub struct Examiner<'a> {
    pub runner: Runner<'a>,
    pub usage: Usage,
    /// The time of all the runs that have passed.
    pub time_spent: Duration,
    /// The quickest of them, which is about what the program needs to start.
    pub start_up: Option<Duration>,
    /// A long run was too slow, and was judged again in parts.
    pub has_split_a_slow_run: bool,
}

impl<'a> Examiner<'a> {
    pub fn new(runner: Runner<'a>) -> Self {
        Self {
            runner,
            usage: Usage::default(),
            time_spent: Duration::ZERO,
            start_up: None,
            has_split_a_slow_run: false,
        }
    }

    /// Waiting for the whole limit at every step of a search would take minutes.
    pub fn with_short_timeout(&self) -> Runner<'a> {
        let least = if self.runner.program.is_java() { SHORT_TIMEOUT_FOR_JAVA } else { SHORT_TIMEOUT };
        self.runner.with_timeout(least.max(self.start_up.unwrap_or_default() * START_UP_FACTOR))
    }

    /// `None` if it passes.
    pub fn examine(&mut self, cases: &[SolvedCase]) -> Result<Option<Failure>, JudgeError> {
        if cases.is_empty() {
            return Ok(None);
        } else if self.runner.limits.one_case && cases.len() > 1 {
            return self.examine_in_parts(cases, 1);
        }
        let first = self.runner.try_cases(cases)?;
        self.examine_run(cases, first)
    }

    /// The same, for one run's worth of cases that have been tried once.
    pub fn examine_run(&mut self, cases: &[SolvedCase], first: JudgedRun) -> Result<Option<Failure>, JudgeError> {
        if first.is_pass() {
            self.record(cases, &first.run);
            return Ok(None);
        } else if first.is_time_out() {
            return self.examine_time_out(cases, first);
        }
        self.check_that_it_started(&first.run)?;
        let second = self.runner.try_cases(cases)?;
        if let Some(failure) =
            unstable_failure(cases, &first, &second).or_else(|| unstable_failure(cases, &second, &first))
        {
            return Ok(Some(failure));
        }

        let answered = output_lines(&first.run).len();
        let judged_them_all = first.result.is_ok();
        let (mut wrong, run) = self.runner.bisect_first_failure(cases, first)?;
        let last = wrong[wrong.len() - 1].clone();
        let mut judged = if judged_them_all { cases.len() } else { last.index + 1 };
        if last.fault == Fault::NoAnswer && answered == last.index {
            // It printed nothing from there on, so it fails all the rest too.
            let unanswered = |index: usize| WrongCase { index, expected: cases[index].yes, fault: Fault::NoAnswer };
            wrong.extend((judged..cases.len()).map(unanswered));
            judged = cases.len();
        }
        Ok(Some(Failure { kind: FailureKind::Repeatable, cases: cases.to_vec(), wrong, judged, run }))
    }

    fn record(&mut self, cases: &[SolvedCase], run: &Run) {
        self.time_spent += run.time();
        self.start_up = Some(self.start_up.map_or(run.time(), |quickest| quickest.min(run.time())));
        if cases.len() <= self.runner.cases_per_run {
            self.usage.cpu_time = self.usage.cpu_time.max(run.cpu_time);
            self.usage.peak_memory = self.usage.peak_memory.max(run.peak_memory);
            self.usage.own_memory = self.usage.own_memory.max(self.runner.own_memory(run));
        }
    }

    fn examine_in_parts(&mut self, cases: &[SolvedCase], size: usize) -> Result<Option<Failure>, JudgeError> {
        for (number, part) in cases.chunks(size).enumerate() {
            match self.examine(part)? {
                Some(failure) if failure.kind == FailureKind::SlowFile => return Ok(Some(failure)),
                Some(failure) => return Ok(Some(failure.within(cases, number * size))),
                None => {}
            }
        }
        Ok(None)
    }

    fn examine_time_out(&mut self, cases: &[SolvedCase], first: JudgedRun) -> Result<Option<Failure>, JudgeError> {
        if cases.len() > self.runner.cases_per_run {
            self.has_split_a_slow_run = true;
            return self.examine_in_parts(cases, self.runner.cases_per_run);
        } else if cases.len() > 1
            && let Some(failure) = self.slow_case(cases, &first)?
        {
            return Ok(Some(failure));
        }
        let second = self.runner.try_cases(cases)?;
        let kind = if second.is_time_out() {
            if cases.len() == 1 { FailureKind::Repeatable } else { FailureKind::SlowFile }
        } else if second.is_pass() && second.run.time() * SPEED_VARIATION < first.run.time() {
            FailureKind::Unstable
        } else {
            // It is near the limit, so the faster run counts.
            return self.examine_run(cases, second);
        };
        Ok(first.result.err().map(|fault| Failure::of_last_case(kind, cases, fault, first.run)))
    }

    /// A case that uses up the whole limit by itself, or after the case before it.
    fn slow_case(&mut self, cases: &[SolvedCase], whole: &JudgedRun) -> Result<Option<Failure>, JudgeError> {
        let quick = self.with_short_timeout();
        let (mut wrong, _) = quick.bisect_first_failure(cases, whole.clone())?;
        let Some(WrongCase { index, expected, .. }) = wrong.pop() else { return Ok(None) };
        for suspect in [&cases[index..=index], &cases[index.saturating_sub(1)..=index]] {
            if quick.try_cases(suspect)?.is_time_out() {
                let JudgedRun { result: Err(fault), run } = self.runner.try_cases(suspect)? else { return Ok(None) };
                wrong.push(WrongCase { index, expected, fault });
                let kind = FailureKind::Repeatable;
                return Ok(Some(Failure { kind, cases: cases.to_vec(), wrong, judged: index + 1, run }));
            }
        }
        Ok(None)
    }

    /// A command such as `python3 absent.py` starts, but what fails then is not the solution.
    fn check_that_it_started(&self, run: &Run) -> Result<(), JudgeError> {
        let Exit::Status(code @ 1..) = run.exit else { return Ok(()) };
        let says_not_found = code == NOT_FOUND_STATUS && !run.errors.is_empty()
            || NOT_FOUND.iter().any(|words| run.errors.contains(words));
        if says_not_found && self.start_up.is_none() && !run.has_read_input && run.output.is_empty() {
            return Err(JudgeError::NothingToRun { message: error_text(run) });
        }
        Ok(())
    }
}

/// A case that fails in one run and is right in the other.
fn unstable_failure(cases: &[SolvedCase], failed: &JudgedRun, other: &JudgedRun) -> Option<Failure> {
    let wrong_in_other = other.result.as_ref().ok()?;
    let kind = FailureKind::Unstable;
    match &failed.result {
        Ok(wrong) => {
            let is_right_in_other = |wrong: &&WrongCase| wrong_in_other.iter().all(|it| it.index != wrong.index);
            let varying = wrong.iter().find(is_right_in_other)?.clone();
            Some(Failure { kind, cases: cases.to_vec(), judged: 0, wrong: vec![varying], run: failed.run.clone() })
        }
        Err(fault) if other.is_pass() && !fault.is_time_out() => {
            Some(Failure { judged: 0, ..Failure::of_last_case(kind, cases, fault.clone(), failed.run.clone()) })
        }
        Err(_) => None,
    }
}
