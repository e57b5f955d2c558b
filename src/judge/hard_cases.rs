//! The cases that take long to make. They are made while the compiler runs, and once for a whole folder of solutions.

use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;

use super::DEFAULT_SEED;
use super::batch::{STAGE_CASES, take_batch};
use super::runner::TIMED_CASES;
use crate::budget::Budget;
use crate::generate::{GenerateError, Generator, cases_against_guessing, generate};
use crate::maze::{Limits, SolvedCase};
use crate::solve::solve;
use crate::syntax::Document;

/// Most tests use HDU's limits and the default seed. Finding their cases again each time would cost more than the
/// rest of the test.
const HDU_TIMED_FILE: &str = include_str!("hard_cases/timed.maze");
const HDU_AGAINST_GUESSING: &str = include_str!("hard_cases/against_guessing.maze");

/// Under wide limits the timed file has fewer cases, so that reading it is not most of the work.
const TIMED_CELLS: u32 = 1_000_000;

type Lazy = LazyLock<Vec<SolvedCase>, Box<dyn FnOnce() -> Vec<SolvedCase> + Send>>;

static LAST_MADE: Mutex<Option<Arc<HardCases>>> = Mutex::new(None);

/// A field is made when it is first read.
pub struct HardCases {
    /// The first cases of the stage that tries all sizes.
    pub mixed: Lazy,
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
        let is_stored = seed == DEFAULT_SEED && *limits == Limits::default();
        let lazy = |stored: &'static str, make: fn(u64, &Limits) -> Vec<SolvedCase>| {
            let limits = limits.clone();
            Lazy::new(Box::new(move || if is_stored { solved(stored) } else { make(seed, &limits) }))
        };
        let owned_limits = limits.clone();
        let cases = Arc::new(Self {
            mixed: Lazy::new(Box::new(move || mixed(seed, &owned_limits))),
            timed_file: lazy(HDU_TIMED_FILE, timed_file),
            against_guessing: lazy(HDU_AGAINST_GUESSING, |seed, limits| {
                cases_against_guessing(seed, limits, &Budget::new(Duration::MAX))
            }),
            made_for: (seed, limits.clone()),
        });
        last.insert(cases).clone()
    }

    pub fn make_in_background(self: &Arc<Self>) {
        let shared = self.clone();
        thread::spawn(move || _ = [&shared.mixed, &shared.timed_file, &shared.against_guessing].map(LazyLock::force));
    }
}

fn solved(text: &str) -> Vec<SolvedCase> {
    let budget = Budget::new(Duration::MAX);
    let document = Document::parse(text.to_owned());
    let mazes = document.cases().iter().filter_map(|case| case.maze());
    mazes.filter_map(|maze| Some(SolvedCase { maze: maze.clone(), yes: solve(maze, &budget).answer()? })).collect()
}

fn mixed(seed: u64, limits: &Limits) -> Vec<SolvedCase> {
    let budget = Budget::new(Duration::MAX);
    // The search has a generator with `seed` itself, and must not repeat these cases.
    let Ok(mut generator) = Generator::new(!seed, limits, &budget) else { return Vec::new() };
    take_batch(std::iter::from_fn(|| generator.mixed()), STAGE_CASES)
}

fn timed_file(seed: u64, limits: &Limits) -> Vec<SolvedCase> {
    let largest_grid = limits.rows.end().saturating_mul(*limits.columns.end()).max(1);
    let count = ((TIMED_CELLS / largest_grid) as usize).clamp(1, TIMED_CASES);
    let file = match generate(seed, count, limits, u64::MAX) {
        Err(GenerateError::TooNarrow { possible }) => generate(seed, possible as usize, limits, u64::MAX),
        file => file,
    };
    file.unwrap_or_default()
}
