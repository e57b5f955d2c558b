//! The cases that take long to make. They are made while the compiler runs, and once for a whole folder of solutions.

use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;

use super::runner::TIMED_CASES;
use crate::budget::Budget;
use crate::generate::{GenerateError, cases_against_guessing, generate};
use crate::maze::{Limits, SolvedCase};

/// Under wide limits the timed file has fewer cases, so that reading it is not most of the work.
const TIMED_CELLS: u32 = 1_000_000;

type Lazy = LazyLock<Vec<SolvedCase>, Box<dyn FnOnce() -> Vec<SolvedCase> + Send>>;

static LAST_MADE: Mutex<Option<Arc<HardCases>>> = Mutex::new(None);

/// A field is made when it is first read.
pub struct HardCases {
    /// A file like `gen`'s, by which speed is judged.
    pub timed_file: Lazy,
    /// A search that gives up and guesses is wrong on some of these.
    pub against_guessing: Lazy,
    made_for: (u64, Limits),
}

impl HardCases {
    pub fn new(seed: u64, limits: &Limits) -> Arc<Self> {
        let mut last = LAST_MADE.lock();
        if let Some(same) = last.as_ref().filter(|last| last.made_for == (seed, limits.clone())) {
            return same.clone();
        }
        let lazy = |make: fn(u64, &Limits) -> Vec<SolvedCase>| {
            let limits = limits.clone();
            Lazy::new(Box::new(move || make(seed, &limits)))
        };
        let cases = Arc::new(Self {
            timed_file: lazy(timed_file),
            against_guessing: lazy(|seed, limits| cases_against_guessing(seed, limits, &Budget::new(Duration::MAX))),
            made_for: (seed, limits.clone()),
        });
        last.insert(cases).clone()
    }

    pub fn make_in_background(self: &Arc<Self>) {
        let shared = self.clone();
        thread::spawn(move || _ = [&shared.timed_file, &shared.against_guessing].map(LazyLock::force));
    }
}

fn timed_file(seed: u64, limits: &Limits) -> Vec<SolvedCase> {
    let largest_grid = limits.rows.end().saturating_mul(*limits.columns.end()).max(1);
    let count = ((TIMED_CELLS / largest_grid) as usize).clamp(1, TIMED_CASES);
    let file = match generate(seed, count, limits, u64::MAX) {
        Err(GenerateError::TooNarrow { possible }) => generate(seed, possible as usize, limits, u64::MAX),
        file => file,
    };
    file.map(|file| file.cases).unwrap_or_default()
}
