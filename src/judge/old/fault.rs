//! The ways in which a run can be wrong, and how they are told from its output.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use super::process::{Ending, Run};

/// In characters.
const LONGEST_QUOTE: usize = 200;

/// The program's own text in these is short, on one line, and free of control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    WrongAnswer {
        said_yes: bool,
    },
    /// A line that is neither `YES` nor `NO`.
    NotAnAnswer {
        line: String,
    },
    NoAnswer,
    /// More lines than cases. This is the first line that is no answer, or else the first too many.
    ExtraLine {
        line: String,
    },
    EndlessOutput,
    Crash {
        how: String,
        last_words: String,
    },
    TimeOut {
        limit: Duration,
    },
}

impl Fault {
    /// `wrong answer`, `wrong format`, `crash` or `time-out`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::WrongAnswer { .. } => "wrong answer",
            Self::NotAnAnswer { .. } | Self::NoAnswer | Self::ExtraLine { .. } | Self::EndlessOutput => "wrong format",
            Self::Crash { .. } => "crash",
            Self::TimeOut { .. } => "time-out",
        }
    }
}

/// What the solution did, to follow "the solution".
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongAnswer { said_yes } => write!(f, "printed {}", word(*said_yes)),
            Self::NotAnAnswer { line } => write!(f, "printed \"{line}\""),
            Self::NoAnswer => write!(f, "printed no line for this case"),
            Self::ExtraLine { line } if line.is_empty() => write!(f, "printed an extra, empty line"),
            Self::ExtraLine { line } => write!(f, "printed an extra line, \"{line}\""),
            Self::EndlessOutput => write!(f, "printed far too much output, and was stopped"),
            Self::Crash { how, last_words } if last_words.is_empty() => write!(f, "ended with {how}"),
            Self::Crash { how, last_words } => write!(f, "ended with {how}, saying \"{last_words}\""),
            Self::TimeOut { limit } => write!(f, "was still running after {} ms", limit.as_millis()),
        }
    }
}

/// A case that the solution fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wrong {
    /// Its index among the cases given.
    pub case: usize,
    pub expected: Option<bool>,
    pub fault: Fault,
}

/// As in "wrong answer: expected NO, but the solution printed YES".
impl fmt::Display for Wrong {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let expected = self.expected.map_or("YES or NO", word);
        write!(f, "{}: expected {expected}, but the solution {}", self.fault.kind(), self.fault)
    }
}

fn word(yes: bool) -> &'static str {
    if yes { "YES" } else { "NO" }
}

/// The wrong cases, if the run ended well with one line for each. If not, its fault, which no one line explains.
pub fn judge(run: &Run, expected: &[Option<bool>], limit: Duration) -> Result<Vec<Wrong>, Fault> {
    match run.ending {
        Ending::TimedOut => return Err(Fault::TimeOut { limit }),
        Ending::Flooded => return Err(Fault::EndlessOutput),
        Ending::Exited(status) if !status.success() => {
            return Err(Fault::Crash { how: describe(status), last_words: last_words(&run.errors) });
        }
        Ending::Exited(_) => {}
    }
    let output = String::from_utf8_lossy(&run.output);
    // Judges forgive white space at the end of a line and of the output, and Windows programs print CRLF.
    let lines: Vec<&str> = output.trim_ascii_end().lines().map(str::trim_ascii_end).collect();
    let answer = |line: &str| [true, false].into_iter().find(|&yes| line == word(yes));
    if lines.len() != expected.len() {
        let stray = lines.iter().find(|line| answer(line).is_none());
        return Err(match (stray, lines.get(expected.len())) {
            (Some(line), None) => Fault::NotAnAnswer { line: printable(line) },
            (None, None) => Fault::NoAnswer,
            (Some(line), Some(_)) | (None, Some(line)) => Fault::ExtraLine { line: printable(line) },
        });
    }
    let wrong = lines.into_iter().zip(expected).enumerate().filter_map(|(case, (line, &expected))| {
        let fault = match answer(line) {
            None => Fault::NotAnAnswer { line: printable(line) },
            Some(said_yes) if expected == Some(!said_yes) => Fault::WrongAnswer { said_yes },
            Some(_) => return None,
        };
        Some(Wrong { case, expected, fault })
    });
    Ok(wrong.collect())
}

fn describe(status: ExitStatus) -> String {
    // The standard wording names the signal on Unix, and shows an exception in hexadecimal on Windows.
    status.to_string().replacen(':', "", 1)
}

/// Standard error on one line. Some languages name the cause before the stack and some after, so both ends are kept.
fn last_words(errors: &[u8]) -> String {
    let words = String::from_utf8_lossy(errors).split_whitespace().collect::<Vec<&str>>().join(" ");
    let starts = || words.char_indices().map(|(start, _)| start);
    match (starts().nth(LONGEST_QUOTE * 2 / 3), starts().nth_back(LONGEST_QUOTE / 2)) {
        (Some(head), Some(tail)) if words.chars().count() > LONGEST_QUOTE => {
            format!("{}…{}", printable(&words[..head]), printable(&words[tail.max(head)..]))
        }
        _ => printable(&words),
    }
}

/// Cut short, and with whatever a terminal could act on or hide written as an escape.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    let mut characters = text.chars();
    for character in characters.by_ref().take(LONGEST_QUOTE) {
        match character {
            '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown.extend(characters.next().map(|_| '…'));
    shown
}
