//! What a test of a solution found, for the command line and the editors alike.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;

use crate::maze::Maze;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Passed,
    WrongAnswer,
    WrongFormat,
    Crash,
    TimeOut,
    Unstable,
    BuildFailed,
}

/// In words, for a message.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Passed => "passed",
            Self::WrongAnswer => "wrong answer",
            Self::WrongFormat => "wrong format",
            Self::Crash => "crash",
            Self::TimeOut => "time-out",
            Self::Unstable => "unstable",
            Self::BuildFailed => "build failed",
        })
    }
}

#[derive(Clone, Debug)]
pub struct StressReport {
    pub outcome: Outcome,
    /// Likeliest first, and at most two.
    pub causes: Vec<&'static str>,
    /// What did not fail here, and may fail on a judge.
    pub cautions: Vec<&'static str>,
    /// One line, for a notification.
    pub summary: String,
    /// The whole explanation, for a font of fixed width. It is safe for a terminal, but is not Markdown.
    pub message: String,
    /// The failing input, as a file's text.
    pub input: Option<String>,
    /// The cases of `input`.
    pub counter_example: Vec<Maze>,
    pub failed_cases: Vec<FailedCase>,
    pub source_notes: Vec<SourceNote>,
    /// The number of cases that it answered rightly.
    pub passed: usize,
    /// Of the failing run, or else of the slowest run that was judged on time.
    pub cpu_time: Option<Duration>,
    /// In bytes, of the same runs.
    pub peak_memory: Option<u64>,
}

impl StressReport {
    /// With nothing to say beyond the summary.
    pub fn new(outcome: Outcome, summary: String) -> Self {
        Self {
            outcome,
            causes: Vec::new(),
            cautions: Vec::new(),
            message: summary.clone(),
            summary,
            input: None,
            counter_example: Vec::new(),
            failed_cases: Vec::new(),
            source_notes: Vec::new(),
            passed: 0,
            cpu_time: None,
            peak_memory: None,
        }
    }

    /// Adds a line to the message.
    pub(super) fn say(&mut self, line: impl AsRef<str>) {
        self.message.push('\n');
        self.message.push_str(line.as_ref());
    }
}

/// One of the given cases that the solution fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FailedCase {
    /// The index of its file among those given.
    pub file: usize,
    /// Its index among all the cases of that file.
    pub case: usize,
    pub sentence: String,
}

/// Something to show on a line of the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceNote {
    pub file: PathBuf,
    /// From 1.
    pub line: u32,
    /// From 1. Only a line of ASCII has one.
    pub column: Option<u32>,
    /// Otherwise it is a warning.
    pub is_error: bool,
    pub message: String,
}
