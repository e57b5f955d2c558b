//! A test set in the forms that judges take.
//!
//! Each file is written afresh from its cases and their verdicts, so no note or stray space reaches a judge.

mod flat_zip;
mod groups;
mod kattis;
mod statement;
mod submissions;
mod validator;

use std::path::PathBuf;

pub use flat_zip::flat_zip;
pub use kattis::{Problem, is_package, kattis};
pub use submissions::Submissions;

use crate::maze::{Limits, Maze};
use crate::text::yes_or_no;

/// An input of the set. It has at least one case, and every case is within its limits.
#[derive(Clone)]
pub struct TestFile {
    /// Absolute.
    pub path: PathBuf,
    pub limits: Limits,
    pub cases: Vec<Maze>,
    /// Whether each case is a YES.
    pub answers: Vec<bool>,
}

impl TestFile {
    fn input(&self) -> Vec<u8> {
        let mut text: String = self.cases.iter().map(Maze::to_string).collect();
        if !self.limits.one_case {
            text.push_str("0 0 0\n");
        }
        text.into_bytes()
    }

    fn output(&self) -> Vec<u8> {
        let lines: String = self.answers.iter().flat_map(|&is_yes| [yes_or_no(is_yes), "\n"]).collect();
        lines.into_bytes()
    }

    /// Whether it is named as one that contestants may see.
    fn is_sample(&self) -> bool {
        let stem = self.path.file_stem().unwrap_or_default().to_ascii_lowercase();
        let folder = self.path.parent().and_then(|folder| folder.file_name()).unwrap_or_default().to_ascii_lowercase();
        stem.as_encoded_bytes().starts_with(b"sample") || folder == "sample" || folder == "samples"
    }
}

/// The name with only the characters that the ICPC format allows. It may come out empty.
fn portable_name(name: &std::ffi::OsStr) -> String {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '-');
    let name = name.to_string_lossy().replace(|c| !is_allowed(c), "_");
    name.trim_start_matches(['_', '.', '-']).to_owned()
}
