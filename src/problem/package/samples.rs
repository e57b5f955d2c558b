//! The samples that a statement shows.

use super::Package;
use crate::problem::contest::{Contest, TestFile};

/// A smaller grid is too simple to explain the problem.
const MIN_CELLS_OF_A_GOOD_SAMPLE: usize = 9;

/// The files that are named as samples, or else a small YES and a small NO of the secret files.
pub fn samples(contest: &Contest, package: &mut Package) -> Vec<TestFile> {
    let named: Vec<TestFile> = contest.files.iter().filter(|file| file.is_sample()).cloned().collect();
    if !named.is_empty() {
        return named;
    }
    package.note(
        "there is no sample, so the statement shows small cases from the secret tests. To choose your own \
        sample, put it in a folder named `sample`.",
    );
    let smallest = |yes: bool| {
        let cases = contest.files.iter().flat_map(|file| &file.cases).filter(|case| case.yes == yes);
        cases.min_by_key(|case| {
            let cells = case.maze.grid.tiles().len();
            (cells < MIN_CELLS_OF_A_GOOD_SAMPLE, cells)
        })
    };
    let cases: Vec<_> = [true, false].into_iter().filter_map(smallest).cloned().collect();
    let limits = &contest.files[0].limits;
    let file = |cases: &[_]| TestFile {
        path: Default::default(),
        folder: Default::default(),
        limits: limits.clone(),
        cases: cases.to_vec(),
        saved_bytes: None,
    };
    cases.chunks(if limits.one_case { 1 } else { cases.len() }).map(file).collect()
}
