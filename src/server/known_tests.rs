//! The tests of the workspace, open or not, as the last walk found them.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::problem::pair_key;

#[derive(Default)]
pub struct KnownTests {
    pub paths: FxHashSet<PathBuf>,
    /// The [`pair_key`] of each answers file beside them.
    answers: FxHashSet<OsString>,
}

impl KnownTests {
    pub fn new(paths: FxHashSet<PathBuf>, answers: &[PathBuf]) -> Self {
        Self { paths, answers: answers.iter().map(|file| pair_key(file)).collect() }
    }

    /// If not, there is no need to look for its answers under each of their possible names.
    pub fn may_have_answers(&self, test: &Path) -> bool {
        !self.answers.is_empty() && self.answers.contains(&pair_key(test))
    }
}
