//! What a test of a solution found, for the command line and the editors.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;

use crate::maze::Maze;
use crate::text::{counted, shortened};

/// A larger input would push the explanation off the screen.
const MAX_INPUT_LINES: usize = 16;
const MAX_INPUT_LINE_LENGTH: usize = 100;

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
    /// The most likely first, and at most two.
    pub causes: Vec<&'static str>,
    /// The first sentence of the most likely cause, which may have no name.
    pub first_cause: Option<String>,
    /// What did not fail here, and may fail on a judge.
    pub cautions: Vec<&'static str>,
    /// One line for each cause and each caution: its first sentence, and its name.
    pub short_explanations: Vec<String>,
    /// The verdict on one line, which names the solution. It begins `message`.
    pub summary: String,
    /// The whole explanation. A line that needs a font of fixed width starts with two spaces, and any other is a
    /// paragraph. It is safe for a terminal, but is not Markdown.
    pub message: String,
    /// The failing input, as a file's text.
    pub input: Option<String>,
    /// The cases of `input`.
    pub counter_example: Vec<Maze>,
    pub failed_cases: Vec<FailedCase>,
    pub source_notes: Vec<SourceNote>,
    /// The source, and the other files of the user that its build read. Empty for a command.
    pub depends_on: Vec<PathBuf>,
    /// The number of cases that it answered correctly.
    pub passed: usize,
    /// For the failing run, or else for the slowest run that the time limit applied to.
    pub cpu_time: Option<Duration>,
    /// In bytes, of the same runs.
    pub peak_memory: Option<u64>,
}

impl StressReport {
    /// A report whose message is just the summary.
    pub fn new(outcome: Outcome, summary: String) -> Self {
        Self {
            outcome,
            causes: Vec::new(),
            first_cause: None,
            cautions: Vec::new(),
            short_explanations: Vec::new(),
            message: summary.clone(),
            summary,
            input: None,
            counter_example: Vec::new(),
            failed_cases: Vec::new(),
            source_notes: Vec::new(),
            depends_on: Vec::new(),
            passed: 0,
            cpu_time: None,
            peak_memory: None,
        }
    }

    /// The message with the failing input after its first line, for a reader who does not see the input elsewhere.
    pub fn message_with_input(&self) -> String {
        let Some(input) = &self.input else { return self.message.clone() };
        let mut lines = self.message.lines().map(String::from);
        let mut all = Vec::from_iter(lines.next().into_iter().chain(["The input:".into()]));
        all.extend(
            input.lines().take(MAX_INPUT_LINES).map(|line| format!("  {}", shortened(line, MAX_INPUT_LINE_LENGTH))),
        );
        if let Some(rest @ 1..) = input.lines().count().checked_sub(MAX_INPUT_LINES) {
            all.push(format!("  … and {}", counted(rest, "more line")));
        }
        all.extend(lines);
        all.join("\n")
    }

    /// Adds a line to the message.
    pub(super) fn add_line(&mut self, line: impl AsRef<str>) {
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
