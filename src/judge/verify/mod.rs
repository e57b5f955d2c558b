//! Runs a problem's solutions on its test files, to see that each gets the verdict that it should.

mod submissions;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

pub use submissions::{Ruling, SUBMISSIONS, Submission, Submissions};

use super::build::{self, Build, Program};
use super::runner::{JudgedRun as Trial, Runner};
use super::{
    DEFAULT_SEED, GivenFile, JudgeError, Outcome, Solution, StressReport, StressRequest, message as explain, stress,
};
use crate::budget::Cancel;
use crate::config::Config;
use crate::maze::Limits;
use crate::text::sentence;

/// A solution runs for up to this many times the limit, to show how far beyond it is. `gen` aims for as much.
const OVERRUN: u32 = 3;
/// More runs at once would compete for memory and caches, and so take more CPU time.
const MOST_THREADS: usize = 8;

pub struct VerifyRequest {
    /// That of maze.toml.
    pub folder: PathBuf,
    pub config: Config,
    pub submissions: Vec<Submission>,
    pub files: Vec<TestFile>,
    pub cancel: Cancel,
}

pub struct TestFile {
    pub given: GivenFile,
    /// A subtask may have its own.
    pub limits: Limits,
}

impl TestFile {
    pub fn time_limit(&self) -> Duration {
        super::judge_time_limit(&self.limits)
    }

    /// How what the solutions saw differs from the file.
    pub fn remarks(&self) -> Vec<String> {
        self.given.remarks(self.limits.one_case)
    }
}

/// What one solution did on one file.
#[derive(Clone, Debug)]
pub struct FileResult {
    pub ruling: Ruling,
    pub cpu_time: Duration,
    /// In bytes.
    pub peak_memory: u64,
    /// It was stopped, and would have taken longer.
    pub is_cut_short: bool,
    /// What was wrong, as a sentence.
    pub complaint: Option<String>,
}

/// What one solution did on the set.
pub struct Verified {
    pub submission: Submission,
    /// One for each file, or none if it could not be run.
    pub results: Vec<FileResult>,
    /// Why it could not be run.
    pub obstacle: Option<Obstacle>,
    /// What `stress` made of a solution that should be rejected, and that the set lets through.
    pub stressed: Option<StressReport>,
}

pub enum Obstacle {
    BuildFailed(Box<StressReport>),
    /// Such as a missing compiler. It says nothing of the solution.
    CouldNotStart(JudgeError),
}

impl Verified {
    pub fn is_as_expected(&self) -> bool {
        let expected = self.submission.expected;
        let mut rulings = self.results.iter().map(|result| result.ruling);
        if expected == Ruling::Accepted {
            self.obstacle.is_none() && rulings.all(|ruling| ruling == expected)
        } else {
            rulings.any(|ruling| ruling == expected)
        }
    }
}

/// `on_step` is told what is being done, from any thread. It is called once for each build and each run.
pub fn verify(request: &VerifyRequest, on_step: &(dyn Fn(String) + Sync)) -> Result<Vec<Verified>, JudgeError> {
    let VerifyRequest { folder, config, submissions, files, cancel } = request;
    let builds = in_parallel(submissions, |submission| {
        on_step(format!("building {}", submission.name));
        build::build(&Solution::Source(submission.path.clone()), folder, config, cancel)
    });

    let mut all = Vec::new();
    for (submission, build) in submissions.iter().zip(builds) {
        let mut verified =
            Verified { submission: submission.clone(), results: Vec::new(), obstacle: None, stressed: None };
        let results = match build {
            Ok(Build::Ready(program)) => run_on_set(&program, files, cancel, &|file| {
                on_step(format!("{} on {}", submission.name, file.given.name));
            }),
            Ok(Build::Failed(failure)) => {
                verified.obstacle = Some(Obstacle::BuildFailed(explain::build_failure(failure).into()));
                Ok(Vec::new())
            }
            Err(error) => Err(error),
        };
        match results {
            Ok(results) => verified.results = results,
            Err(error) if error.could_not_start() => verified.obstacle = Some(Obstacle::CouldNotStart(error)),
            Err(error) => return Err(error),
        }
        all.push(verified);
    }

    let reports = in_parallel(&all, |verified| stress_survivor(verified, request, on_step));
    for (verified, report) in all.iter_mut().zip(reports) {
        verified.stressed = report?;
    }
    Ok(all)
}

fn run_on_set(
    program: &Program,
    files: &[TestFile],
    cancel: &Cancel,
    on_file: &(dyn Fn(&TestFile) + Sync),
) -> Result<Vec<FileResult>, JudgeError> {
    // Once one file has shown that it is far too slow, there is nothing to learn by waiting beyond the limit.
    let is_far_too_slow = AtomicBool::new(false);
    let results = in_parallel(files, |file| {
        on_file(file);
        let overrun = if is_far_too_slow.load(Ordering::Relaxed) { 1 } else { OVERRUN };
        let runner = Runner::new(program, &file.limits, file.time_limit(), cancel).with_overrun(overrun);
        let mut result = run_on_file(runner, file)?;
        let is_near_the_limit = result.cpu_time < file.time_limit() * 3 / 2 && !result.is_cut_short;
        if result.ruling == Ruling::TimeLimitExceeded && is_near_the_limit {
            result = std::cmp::min_by_key(result, run_on_file(runner, file)?, |result| result.cpu_time);
        }
        is_far_too_slow.fetch_or(result.is_cut_short, Ordering::Relaxed);
        Ok(result)
    });
    results.into_iter().collect()
}

fn run_on_file(runner: Runner, file: &TestFile) -> Result<FileResult, JudgeError> {
    let trial = runner.try_cases(&file.given.cases)?;
    let run = &trial.run;
    let is_cut_short = trial.is_time_out();
    let mut ruling = trial.first_fault().and_then(|fault| Ruling::of(fault.outcome())).unwrap_or(Ruling::Accepted);
    let mut complaint = complaint(&trial, &file.given);
    if run.cpu_time > file.time_limit() && !is_cut_short {
        ruling = Ruling::TimeLimitExceeded;
        complaint = Some(format!("It took {} ms of CPU time.", run.cpu_time.as_millis()));
    } else if runner.memory_fault(run).is_some() && !is_cut_short {
        ruling = Ruling::RunTimeError;
        complaint = Some(format!("It took {} MiB, more than limits.memory-mib.", run.peak_memory.div_ceil(1 << 20)));
    }
    Ok(FileResult { ruling, cpu_time: run.cpu_time, peak_memory: run.peak_memory, is_cut_short, complaint })
}

fn complaint(trial: &Trial, file: &GivenFile) -> Option<String> {
    match &trial.result {
        Ok(wrong) => wrong.first().map(|wrong| format!("Case {}: {wrong}.", file.indices[wrong.index] + 1)),
        Err(super::fault::Fault::NoAnswer) => Some("It printed fewer lines than there are cases.".into()),
        Err(fault) => Some(sentence(format_args!("it {fault}"))),
    }
}

fn stress_survivor(
    verified: &Verified,
    request: &VerifyRequest,
    on_step: &(dyn Fn(String) + Sync),
) -> Result<Option<StressReport>, JudgeError> {
    let survives = verified.obstacle.is_none() && verified.results.iter().all(|it| it.ruling == Ruling::Accepted);
    if !survives || verified.is_as_expected() {
        return Ok(None);
    }
    on_step(format!("looking for a case that rejects {}", verified.submission.name));
    let request = StressRequest {
        solution: Solution::Source(verified.submission.path.clone()),
        folder: request.folder.clone(),
        config: request.config.clone(),
        settings_file: None,
        time_limit: Some(super::judge_time_limit(&request.config.limits)),
        given: Vec::new(),
        seed: DEFAULT_SEED,
        cancel: request.cancel.clone(),
    };
    let report = stress(&request, &mut |_| {})?;
    Ok(Some(report).filter(|report| report.outcome != Outcome::BuildFailed))
}

/// The results are in the order of the items.
fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let threads = thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
    let next = AtomicUsize::new(0);
    let results = parking_lot::Mutex::new(Vec::new());
    thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| {
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(item) = items.get(index) else { break };
                    let result = work(item);
                    results.lock().push((index, result));
                }
            });
        }
    });
    let mut results = results.into_inner();
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
