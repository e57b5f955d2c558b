//! How many generated cases a solution gets at a time.

use std::time::{Duration, Instant};

use crate::maze::{SolvedCase, total_cells};

/// A stage of the search ends after this many cases, or after this time.
pub const STAGE_CASES: usize = 6_000;
pub const STAGE_TIME: Duration = Duration::from_millis(600);
/// Where each case needs a run of its own, a batch has this many.
pub const ONE_CASE_BATCH: usize = 8;
const BATCH_CELLS: u64 = 200_000;

/// Up to `size` cases, and fewer if they are large or slow to make.
pub fn take_batch(cases: impl Iterator<Item = SolvedCase>, size: usize) -> Vec<SolvedCase> {
    let started = Instant::now();
    let mut total = 0;
    let mut batch = Vec::new();
    for case in cases.take(size) {
        total += total_cells(std::slice::from_ref(&case));
        batch.push(case);
        if total > BATCH_CELLS || started.elapsed() > STAGE_TIME {
            break;
        }
    }
    batch
}
