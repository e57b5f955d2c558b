//! The solutions in `submissions`, each in the folder of the verdict that it should get.

use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::judge::{Outcome, is_source};

pub const SUBMISSIONS: &str = "submissions";

/// What a judge says of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ruling {
    Accepted,
    WrongAnswer,
    TimeLimitExceeded,
    RunTimeError,
}

impl Ruling {
    pub const ALL: [Self; 4] = [Self::Accepted, Self::WrongAnswer, Self::TimeLimitExceeded, Self::RunTimeError];

    /// `None` for the outcomes that no one run can have.
    pub fn of(outcome: Outcome) -> Option<Self> {
        match outcome {
            Outcome::Passed => Some(Self::Accepted),
            Outcome::WrongAnswer | Outcome::WrongFormat => Some(Self::WrongAnswer),
            Outcome::TimeOut => Some(Self::TimeLimitExceeded),
            Outcome::Crash => Some(Self::RunTimeError),
            Outcome::Unstable | Outcome::BuildFailed => None,
        }
    }

    pub fn folder_name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong_answer",
            Self::TimeLimitExceeded => "time_limit_exceeded",
            Self::RunTimeError => "run_time_error",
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
}

#[derive(Clone, Debug)]
pub struct Submission {
    /// From the folder of maze.toml.
    pub path: PathBuf,
    /// As in `accepted/dfs.cpp`, and safe to print.
    pub name: String,
    pub expected: Ruling,
}

#[derive(Default)]
pub struct Submissions {
    pub sources: Vec<Submission>,
    /// The names of what lies there and cannot be run.
    pub others: Vec<String>,
}

impl Submissions {
    /// `folder` is that of maze.toml.
    pub fn find(folder: &Path) -> io::Result<Self> {
        let mut found = Self::default();
        for entry in visible_entries(&folder.join(SUBMISSIONS))? {
            if Ruling::ALL.iter().all(|ruling| entry != Path::new(ruling.folder_name())) {
                found.others.push(crate::text::printable(&entry.to_string_lossy()));
            }
        }
        for expected in Ruling::ALL {
            let place = Path::new(SUBMISSIONS).join(expected.folder_name());
            for entry in visible_entries(&folder.join(&place))? {
                let name = format!("{}/{}", expected.folder_name(), crate::text::printable(&entry.to_string_lossy()));
                let path = place.join(entry);
                if is_source(&path) && folder.join(&path).is_file() {
                    found.sources.push(Submission { path, name, expected });
                } else {
                    found.others.push(name);
                }
            }
        }
        Ok(found)
    }
}

/// The names in a folder, in order. A folder that is not there has none.
fn visible_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let mut names = Vec::new();
    for entry in folder.read_dir()? {
        let name = entry?.file_name();
        if !name.as_encoded_bytes().starts_with(b".") {
            names.push(PathBuf::from(name));
        }
    }
    names.sort();
    Ok(names)
}
