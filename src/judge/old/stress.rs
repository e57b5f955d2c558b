//! Runs a solution on generated cases, smallest first, so that what it fails is small to begin with.

use std::time::{Duration, Instant};

use super::{RunError, Solution, Wrong};
use crate::audit::easy_case;
use crate::audit::{SolvedCase, file_cases, total_cells};
use crate::generate::Generator;
use crate::generate::enumerate::{self, Size};
use crate::maze::Limits;
use crate::solve::Budget;

/// Inputs of at most this many cells are read at a glance.
pub const GLANCE: u32 = 16;
/// A stage ends after this many cases, or after this time if it has had a few runs.
const STAGE_CASES: usize = 10_000;
const STAGE_TIME: Duration = Duration::from_secs(1);
const STAGE_RUNS: u32 = 4;
/// Every maze of the smallest sizes, random small ones, those of the full size, and the extreme ones.
const STAGES: u32 = 4;
/// The cases of a run start few, and grow while the solution has time to spare.
const FIRST_BATCH: usize = 40;
const LARGEST_BATCH: usize = 2_500;
const BATCH_CELLS: u64 = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Testing {
        percent: u32,
        passed: usize,
    },
    /// A failure is found. The smallest so far has this many cases and cells.
    Shrinking {
        cases: usize,
        cells: u64,
    },
}

#[derive(Debug)]
pub enum Outcome {
    Passed { cases: usize },
    Failed(Failure),
}

#[derive(Clone, Debug)]
pub struct Failure {
    /// A smallest input that shows the fault. It has several cases only where one alone does not.
    pub cases: Vec<SolvedCase>,
    pub wrong: Wrong,
}

impl Solution {
    /// Tries the `given` cases, if any, and then generated ones. The first failure is shrunk.
    pub fn stress(
        &self,
        given: &[SolvedCase],
        limits: &Limits,
        seed: u64,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Outcome, RunError> {
        let budget = Budget::new(Duration::MAX).with_cancel(self.cancel.clone());
        let mut generator = Generator::new(seed, limits, &budget).map_err(RunError::Limits)?;
        let mut tester = Tester { solution: self, progress, passed: 0, percent: 0, quickest: self.time_limit };
        let ending = tester.all_stages(given, limits, &mut generator, &budget);
        match ending {
            Ok(()) if self.cancel.is_cancelled() => Err(RunError::Cancelled),
            Ok(()) => Ok(Outcome::Passed { cases: tester.passed }),
            Err(Stop::Error(error)) => Err(error),
            Err(Stop::Found(failure)) => {
                let quickest = (tester.passed > 0).then_some(tester.quickest);
                self.reduce(failure, limits, &mut generator, quickest, tester.progress).map(Outcome::Failed)
            }
        }
    }
}

enum Stop {
    Found(Failure),
    Error(RunError),
}

struct Tester<'a> {
    solution: &'a Solution,
    progress: &'a mut dyn FnMut(Progress),
    passed: usize,
    percent: u32,
    /// About what the program needs just to start.
    quickest: Duration,
}

impl Tester<'_> {
    fn all_stages(
        &mut self,
        given: &[SolvedCase],
        limits: &Limits,
        generator: &mut Generator,
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.run(given)?;
        let small = |most: u32| enumerate::sizes(&limits.rows, &limits.columns, most);
        let tiny = small(6).into_iter().flat_map(|size| enumerate::mazes(size, &limits.steps));
        let mut tiny = tiny.filter_map(|maze| easy_case(maze, budget));
        // One case alone, for a program that fails whatever it is given.
        self.run(tiny.next().or_else(|| generator.ordinary()).as_slice())?;
        self.stage(1, tiny)?;

        let sizes: Vec<Size> = small(GLANCE);
        let turns = if sizes.is_empty() { 0 } else { 2 * STAGE_CASES };
        self.stage(2, (0..turns).filter_map(|_| generator.of_any_size(&sizes)))?;
        self.stage(3, (1..).map_while(|turn| if turn % 8 == 0 { generator.aimless() } else { generator.ordinary() }))?;
        generator.special().iter().try_for_each(|group| self.run(group).map(drop))
    }

    fn stage(&mut self, number: u32, cases: impl Iterator<Item = SolvedCase>) -> Result<(), Stop> {
        let mut cases = cases.take(STAGE_CASES).fuse();
        let (started, before) = (Instant::now(), self.passed);
        let mut size = FIRST_BATCH;
        for runs in 1.. {
            let batch = fill(&mut cases, size);
            let time = self.run(&batch)?;
            let by_count = (self.passed - before) * 100 / STAGE_CASES;
            let by_time = started.elapsed().as_millis() * 100 / STAGE_TIME.as_millis();
            let done = (by_count as u32).max((by_time as u32).min(runs * 100 / STAGE_RUNS)).min(100);
            self.percent = ((number - 1) * 100 + done) / STAGES;
            if batch.is_empty() || done == 100 {
                break;
            } else if time.saturating_sub(self.quickest) < self.solution.time_limit.saturating_sub(self.quickest) / 16 {
                size = LARGEST_BATCH.min(size * 4);
            }
        }
        Ok(())
    }

    /// The time that a run took, if it passed.
    fn run(&mut self, batch: &[SolvedCase]) -> Result<Duration, Stop> {
        if batch.is_empty() {
            return Ok(Duration::ZERO);
        }
        (self.progress)(Progress::Testing { percent: self.percent, passed: self.passed });
        let file = file_cases(batch);
        let trial = self.solution.try_on(&file).map_err(Stop::Error)?;
        let time = trial.time;
        if let Some(wrong) = self.solution.pin(&file, trial).map_err(Stop::Error)?.into_iter().next() {
            return Err(Stop::Found(Failure { cases: batch.to_vec(), wrong }));
        }
        self.passed += batch.len();
        self.quickest = self.quickest.min(time);
        Ok(time)
    }
}

/// Up to `size` cases, and fewer if they are large or slow to make.
pub fn fill(cases: impl Iterator<Item = SolvedCase>, size: usize) -> Vec<SolvedCase> {
    let (started, mut total) = (Instant::now(), 0);
    let mut batch = Vec::new();
    for case in cases.take(size) {
        total += total_cells(std::slice::from_ref(&case));
        batch.push(case);
        if total > BATCH_CELLS || started.elapsed() > STAGE_TIME / 2 {
            break;
        }
    }
    batch
}
