//! The ways in which a run can be wrong, and how its output shows them.

use std::fmt;
use std::time::Duration;

use super::Outcome;
use super::process::{Allowance, Exit, Run};
use crate::text::{printable, sentence, shortened, yes_or_no};

/// The most characters that are quoted of what a program printed.
const MAX_QUOTE_LENGTH: usize = 200;

/// The program's own text in these is short, on one line, and free of control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    WrongAnswer,
    /// A line that is neither `YES` nor `NO`.
    NotAnAnswer {
        line: String,
    },
    NoAnswer,
    /// More lines than cases. This is the first line that is not an answer, or else the first extra line.
    ExtraLine {
        line: String,
    },
    EndlessOutput,
    Crash {
        how: String,
    },
    /// Every answer is right, but the exit status is not 0.
    BadExit {
        code: i32,
    },
    OutOfMemory {
        bytes: u64,
    },
    /// It ended by itself, but used more than `limits.memory-mib`.
    OverMemoryLimit {
        used_mib: u64,
        limit_mib: u32,
    },
    TimeOut {
        limit: Duration,
    },
    /// It slept or was blocked for this long.
    Idle {
        limit: Duration,
    },
}

impl Fault {
    pub fn outcome(&self) -> Outcome {
        match self {
            Self::WrongAnswer => Outcome::WrongAnswer,
            Self::NotAnAnswer { .. } | Self::NoAnswer | Self::ExtraLine { .. } | Self::EndlessOutput => {
                Outcome::WrongFormat
            }
            Self::Crash { .. } | Self::BadExit { .. } | Self::OutOfMemory { .. } | Self::OverMemoryLimit { .. } => {
                Outcome::Crash
            }
            Self::TimeOut { .. } | Self::Idle { .. } => Outcome::TimeOut,
        }
    }

    pub fn is_time_out(&self) -> bool {
        self.outcome() == Outcome::TimeOut
    }
}

/// What the solution did, to follow "the solution".
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongAnswer => write!(f, "gave a wrong answer"),
            Self::NotAnAnswer { line } => write!(f, "printed \"{line}\""),
            Self::NoAnswer => write!(f, "printed no line for this case"),
            Self::ExtraLine { line } if line.is_empty() => write!(f, "printed an extra, empty line"),
            Self::ExtraLine { line } => write!(f, "printed an extra line, \"{line}\""),
            Self::EndlessOutput => write!(f, "printed far too much output, and was stopped"),
            Self::Crash { how } => write!(f, "ended with {how}"),
            Self::BadExit { code } => write!(f, "answered correctly, but then ended with exit status {code}"),
            Self::OutOfMemory { bytes } => write!(f, "used over {} MiB of memory, and was stopped", bytes >> 20),
            Self::OverMemoryLimit { used_mib, limit_mib } => {
                write!(f, "used {used_mib} MiB of memory, but limits.memory-mib allows {limit_mib}")
            }
            Self::TimeOut { limit } => write!(f, "was still running after {} ms of CPU time", limit.as_millis()),
            Self::Idle { limit } => write!(f, "was still waiting after {} ms", limit.as_millis()),
        }
    }
}

/// A case that the solution fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrongCase {
    /// Its index in the input.
    pub index: usize,
    pub expected: bool,
    pub fault: Fault,
}

impl WrongCase {
    /// For a mark in an editor. The result comes first, because editors cut the line short.
    pub fn short_sentence(&self) -> String {
        match self.fault {
            Fault::WrongAnswer => {
                format!("Solution says {}, expected {}.", yes_or_no(!self.expected), yes_or_no(self.expected))
            }
            _ => sentence(self),
        }
    }
}

/// As in "wrong answer: expected NO, but the solution printed YES".
impl fmt::Display for WrongCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outcome = self.fault.outcome();
        let expected = yes_or_no(self.expected);
        match &self.fault {
            Fault::WrongAnswer => {
                write!(f, "{outcome}: expected {expected}, but the solution printed {}", yes_or_no(!self.expected))
            }
            fault @ (Fault::NotAnAnswer { .. } | Fault::NoAnswer) => {
                write!(f, "{outcome}: expected {expected}, but the solution {fault}")
            }
            fault => write!(f, "{outcome}: the solution {fault}"),
        }
    }
}

/// The wrong cases, if the program exited with 0 and printed one line for each case. Otherwise the fault of the whole
/// run.
pub fn wrong_cases(run: &Run, expected: &[bool], allowance: Allowance) -> Result<Vec<WrongCase>, Fault> {
    let wrong = compare(&output_lines(run), expected);
    match &run.exit {
        Exit::Status(0) => wrong,
        &Exit::Status(code) if wrong.is_ok_and(|wrong| wrong.is_empty()) => Err(Fault::BadExit { code }),
        Exit::Status(code) => Err(Fault::Crash { how: format!("exit status {code}") }),
        Exit::Crashed { how } => Err(Fault::Crash { how: how.clone() }),
        Exit::TooMuchCpu => Err(Fault::TimeOut { limit: allowance.cpu_time }),
        Exit::TooMuchWaiting => Err(Fault::Idle { limit: allowance.waiting_time }),
        Exit::TooMuchOutput => Err(Fault::EndlessOutput),
        Exit::TooMuchMemory => Err(Fault::OutOfMemory { bytes: allowance.memory_bytes }),
    }
}

/// Judges ignore white space at the end of a line and of the output, and Windows programs print CRLF.
pub fn output_lines(run: &Run) -> Vec<&str> {
    run.output.trim_ascii_end().lines().map(str::trim_ascii_end).collect()
}

fn compare(lines: &[&str], expected: &[bool]) -> Result<Vec<WrongCase>, Fault> {
    let is_answer = |line: &str| line == yes_or_no(true) || line == yes_or_no(false);
    if lines.len() != expected.len() {
        let stray = lines.iter().find(|line| !is_answer(line));
        return Err(match (stray, lines.get(expected.len())) {
            (Some(line), None) => Fault::NotAnAnswer { line: shortened(line, MAX_QUOTE_LENGTH) },
            (None, None) => Fault::NoAnswer,
            (Some(line), Some(_)) | (None, Some(line)) => Fault::ExtraLine { line: shortened(line, MAX_QUOTE_LENGTH) },
        });
    }
    let mut wrong = Vec::new();
    for (index, (&line, &expected)) in lines.iter().zip(expected).enumerate() {
        if !is_answer(line) {
            wrong.push(WrongCase {
                index,
                expected,
                fault: Fault::NotAnAnswer { line: shortened(line, MAX_QUOTE_LENGTH) },
            });
        } else if line != yes_or_no(expected) {
            wrong.push(WrongCase { index, expected, fault: Fault::WrongAnswer });
        }
    }
    Ok(wrong)
}

/// Standard error on one line. Some languages name the cause before the stack and some after, so both ends are kept.
pub fn error_text(run: &Run) -> String {
    let words: Vec<char> = run.errors.split_whitespace().collect::<Vec<&str>>().join(" ").chars().collect();
    if words.len() <= MAX_QUOTE_LENGTH {
        return printable(&String::from_iter(words));
    }
    let head = String::from_iter(&words[..MAX_QUOTE_LENGTH / 2]);
    let tail = String::from_iter(&words[words.len() - MAX_QUOTE_LENGTH / 2..]);
    printable(&format!("{head}…{tail}"))
}
