//! Building the judge's copy of a solution, and running it on each test file.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{fs, io};

use serde::Serialize;
use tempfile::TempDir;

use super::Progress;
use crate::budget::Cancel;
use crate::judge::{self, Build, JudgeError, Outcome, Program};
use crate::parallel;
use crate::problem::contest::{Contest, Group, TestFile};
use crate::problem::printable_path;
use crate::problem::submissions::{Category, JudgeCopy, Submission};

/// A solution runs for up to this many times the limit, to show how slow it is. `gen` aims for the same factor.
const TIME_FACTOR_BEFORE_STOPPING: u32 = 3;

/// What a judge says of one run. Of several, an ICPC judge gives the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimitExceeded,
    RunTimeError,
}

impl Verdict {
    /// The folder for solutions that get it.
    pub fn category(self) -> Category {
        match self {
            Self::Accepted => Category::Accepted,
            Self::WrongAnswer => Category::WrongAnswer,
            Self::TimeLimitExceeded => Category::TimeLimitExceeded,
            Self::RunTimeError => Category::RunTimeError,
        }
    }

    pub fn abbreviation(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimitExceeded => "TLE",
            Self::RunTimeError => "RTE",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong answer",
            Self::TimeLimitExceeded => "time limit exceeded (too slow)",
            Self::RunTimeError => "run-time error (a crash, or too much memory)",
        }
    }
}

/// What one solution did on one file.
pub struct FileResult {
    pub verdict: Verdict,
    pub cpu_time: Duration,
    /// In bytes.
    pub peak_memory: u64,
    /// It was stopped before it finished, so its real time is longer.
    pub was_stopped: bool,
    /// It was stopped before it had used its CPU time, because it was sleeping or waiting.
    pub was_waiting: bool,
    /// What was wrong, as a sentence.
    pub fault_message: Option<String>,
    /// Only the spaces and line ends of its output are wrong. An ICPC judge accepts that, and Hydro does not.
    pub has_only_wrong_spacing: bool,
    /// The verdict on the file in the judge's exact form, as a package has it, if that differs.
    pub verdict_in_exact_form: Option<Verdict>,
}

/// One entry for each file of the contest, which is `None` if the solution is not meant for that file.
#[derive(Default)]
pub struct Runs(Vec<Option<FileResult>>);

pub enum CannotRun {
    /// With the compiler's output.
    BuildFailed(String),
    /// Such as a missing compiler. It says nothing about the solution.
    CouldNotStart(JudgeError),
}

impl Runs {
    pub fn get(&self, file: usize) -> Option<&FileResult> {
        self.0.get(file)?.as_ref()
    }

    /// Each with the index of its file.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &FileResult)> {
        self.0.iter().enumerate().filter_map(|(file, result)| Some((file, result.as_ref()?)))
    }

    pub fn passes(&self, group: &Group) -> bool {
        group.files.iter().all(|&file| self.get(file).is_some_and(|result| result.verdict == Verdict::Accepted))
    }

    pub fn score(&self, contest: &Contest) -> u64 {
        let passed = contest.groups.iter().filter(|group| group.is_complete && self.passes(group));
        passed.filter_map(|group| group.score).map(u64::from).sum()
    }

    /// An ICPC judge ignores spacing, and also the samples if there are scores.
    pub fn worst_on_icpc_judge(&self, contest: &Contest) -> Verdict {
        let is_ignored = |file: usize| contest.is_scored() && contest.files[file].is_sample();
        let counted = self.iter().filter(|&(file, result)| !result.has_only_wrong_spacing && !is_ignored(file));
        counted.map(|(_, result)| result.verdict).max().unwrap_or(Verdict::Accepted)
    }
}

/// A build, with the folder of the sources that it may still need.
pub struct Built {
    build: Build,
    folder: TempDir,
}

pub fn run(
    solution: &Submission,
    contest: &Contest,
    progress: &Progress,
) -> Result<Result<Runs, CannotRun>, JudgeError> {
    run_built(solution, build(solution, progress), contest, progress)
}

pub fn build(solution: &Submission, progress: &Progress) -> Result<Built, JudgeError> {
    (progress.on_step)(format!("building {}", solution.name));
    let folder = write_copy(&solution.copy).map_err(JudgeError::BuildFolder)?;
    let sources: Vec<PathBuf> = solution.copy.sources().iter().map(|source| folder.path().join(source)).collect();
    let settings = &solution.settings;
    Ok(Built {
        build: judge::build_submission(&sources, settings.folder(), &settings.config, &progress.cancel)?,
        folder,
    })
}

fn write_copy(copy: &JudgeCopy) -> io::Result<TempDir> {
    let folder = tempfile::tempdir()?;
    for (path, bytes) in &copy.files {
        fs::create_dir_all(folder.path().join(path.parent().unwrap_or(Path::new(""))))?;
        fs::write(folder.path().join(path), bytes)?;
    }
    Ok(folder)
}

pub fn run_built(
    solution: &Submission,
    built: Result<Built, JudgeError>,
    contest: &Contest,
    progress: &Progress,
) -> Result<Result<Runs, CannotRun>, JudgeError> {
    let result = built.and_then(|built| match &built.build {
        Build::Ready(program) => run_on_files(solution, program, contest, progress).map(Ok),
        Build::Failed(failure) => {
            let temporary = printable_path(&built.folder.path().join(""));
            let words = format!("{}\n{}", failure.summary, failure.details.trim_end()).replace(&temporary, "");
            Ok(Err(CannotRun::BuildFailed(words)))
        }
    });
    match result {
        Err(error) if error.could_not_start() => Ok(Err(CannotRun::CouldNotStart(error))),
        result => result,
    }
}

fn run_on_files(
    solution: &Submission,
    program: &Program,
    contest: &Contest,
    progress: &Progress,
) -> Result<Runs, JudgeError> {
    // Once one file has shown that it is far too slow, there is nothing to learn by waiting beyond the limit.
    let is_far_too_slow = AtomicBool::new(false);
    let run_on_input = |file: &TestFile, input: &[u8]| -> Result<FileResult, JudgeError> {
        let overrun = if is_far_too_slow.load(Ordering::Relaxed) { 1 } else { TIME_FACTOR_BEFORE_STOPPING };
        let run = || run_once(program, file, input, overrun, &progress.cancel);
        let mut result = run()?;
        let is_near_the_limit = result.cpu_time < file.time_limit() * 3 / 2 && !result.was_stopped;
        if result.verdict == Verdict::TimeLimitExceeded && is_near_the_limit {
            result = std::cmp::min_by_key(result, run()?, |result| result.cpu_time);
        }
        is_far_too_slow.fetch_or(result.was_stopped, Ordering::Relaxed);
        Ok(result)
    };
    let results = parallel::map(0..contest.files.len(), |index| {
        let file = &contest.files[index];
        (progress.on_step)(format!("{} on {}", solution.name, file.name()));
        if solution.subtask_folder.as_ref().is_some_and(|subtask| !file.folder.starts_with(subtask)) {
            return Ok(None);
        }
        let exact = run_on_input(file, file.input().as_bytes())?;
        let Some(saved_bytes) = &file.saved_bytes else { return Ok(Some(exact)) };
        let saved = run_on_input(file, saved_bytes)?;
        Ok(Some(FileResult {
            verdict_in_exact_form: Some(exact.verdict).filter(|&exact| exact != saved.verdict),
            ..saved
        }))
    });
    results.into_iter().collect::<Result<_, _>>().map(Runs)
}

pub fn run_once(
    program: &Program,
    file: &TestFile,
    input: &[u8],
    overrun: u32,
    cancel: &Cancel,
) -> Result<FileResult, JudgeError> {
    let expected: Vec<bool> = file.cases.iter().map(|case| case.yes).collect();
    let run = judge::run_on_file(program, input, &expected, &file.limits, overrun, cancel)?;
    let verdict = match run.outcome {
        Outcome::Passed => Verdict::Accepted,
        Outcome::TimeOut => Verdict::TimeLimitExceeded,
        Outcome::WrongAnswer | Outcome::WrongFormat => Verdict::WrongAnswer,
        _ => Verdict::RunTimeError,
    };
    let has_right_words = || run.output.split_ascii_whitespace().eq(file.output().lines());
    Ok(FileResult {
        verdict,
        cpu_time: run.cpu_time,
        peak_memory: run.peak_memory,
        was_stopped: run.was_stopped,
        was_waiting: run.was_stopped && run.cpu_time < file.time_limit(),
        has_only_wrong_spacing: verdict == Verdict::WrongAnswer && has_right_words(),
        fault_message: run.fault_message,
        verdict_in_exact_form: None,
    })
}
