//! Tests the user's own program. Every call blocks until it is done or cancelled.

mod fault;
mod process;
mod reduce;
mod stress;

use std::path::PathBuf;
use std::time::Duration;
use std::{fmt, io};

pub use fault::{Fault, Wrong};
pub use stress::{Failure, Outcome, Progress};

use crate::audit::{FileCase, judge_input};
use crate::generate::GenerateError;
use crate::solve::Cancel;

#[derive(Clone, Debug)]
pub struct Solution {
    /// The program and its arguments. A bare name is looked up on `PATH`, and a relative path in `folder`.
    pub command: Vec<String>,
    pub folder: PathBuf,
    /// For each run.
    pub time_limit: Duration,
    pub cancel: Cancel,
}

/// Why a solution could not be tested. It is no judgement on the solution.
#[derive(Debug)]
pub enum RunError {
    NoCommand,
    CannotStart { program: String, cause: io::Error, is_in_folder: bool },
    Io(io::Error),
    Limits(GenerateError),
    Cancelled,
}

impl fmt::Display for RunError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoCommand => write!(f, "the solution's command is empty; name a program, such as ./a.out"),
            Self::CannotStart { program, cause, is_in_folder } => {
                let program = fault::printable(program);
                write!(f, "cannot start \"{program}\": {cause}; ")?;
                match cause.kind() {
                    io::ErrorKind::NotFound if *is_in_folder => {
                        write!(f, "write ./{program} for the one in this folder")
                    }
                    io::ErrorKind::NotFound if program.contains(' ') => {
                        write!(f, "no shell is used, so give each argument as a word of its own")
                    }
                    io::ErrorKind::NotFound => write!(f, "build it first, or check its path"),
                    _ => write!(f, "name a compiled program, or an interpreter and then the script"),
                }
            }
            Self::Io(cause) => write!(f, "cannot pass the input to the solution or read its output: {cause}"),
            Self::Limits(cause) => cause.fmt(f),
            Self::Cancelled => write!(f, "cancelled"),
        }
    }
}

impl std::error::Error for RunError {}

/// How one run went.
struct Trial {
    /// See [`fault::judge`].
    result: Result<Vec<Wrong>, Fault>,
    time: Duration,
}

impl Solution {
    /// The cases of the file that the solution fails, in order. A crash, a time-out, or a missing or extra line is
    /// pinned to the first case that brings it about, and the cases after that one are not judged.
    pub fn check(&self, file: &[FileCase]) -> Result<Vec<Wrong>, RunError> {
        if file.is_empty() { Ok(Vec::new()) } else { self.pin(file, self.try_on(file)?) }
    }

    fn try_on(&self, file: &[FileCase]) -> Result<Trial, RunError> {
        let input = judge_input(file.iter().map(|entry| &entry.maze));
        let run = process::run(self, &input, file.len())?;
        let expected: Vec<Option<bool>> = file.iter().map(|entry| entry.yes).collect();
        Ok(Trial { result: fault::judge(&run, &expected, self.time_limit), time: run.time })
    }

    /// Output is buffered, so it does not show where a program stopped. Running ever shorter beginnings does.
    fn pin(&self, file: &[FileCase], whole: Trial) -> Result<Vec<Wrong>, RunError> {
        let mut fault = match whole.result {
            Ok(wrong) => return Ok(wrong),
            Err(fault) => fault,
        };
        let (mut survived, mut broke, mut wrong) = (0, file.len(), Vec::new());
        while survived + 1 < broke {
            // Off centre, because a run that times out costs far more than one that does not.
            let length = survived + (broke - survived).div_ceil(4);
            match self.try_on(&file[..length])?.result {
                Ok(so_far) => (survived, wrong) = (length, so_far),
                Err(sooner) => (broke, fault) = (length, sooner),
            }
        }
        wrong.push(Wrong { case: broke - 1, expected: file[broke - 1].yes, fault });
        Ok(wrong)
    }
}
