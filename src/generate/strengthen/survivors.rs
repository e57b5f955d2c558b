//! What is left to catch of one mistake, and whether some more cases would catch it.

use std::borrow::Cow;

use crate::audit::{Mistake, StaleState, Variants};
use crate::budget::{Budget, WorkMeter};
use crate::maze::SolvedCase;

/// Enough for any small case, and for a model to read a large grid a few times over.
const WORK_PER_CASE: u64 = 200_000;
const WORK_PER_CELL: u64 = 8;

/// The variants of a mistake that no case has caught so far.
#[derive(Clone)]
pub struct Survivors {
    pub mistake: &'static Mistake,
    pub variants: Variants,
}

impl Survivors {
    /// Those that also get all of these cases right.
    pub fn after(&self, cases: &[SolvedCase], before: &StaleState, budget: &Budget) -> Variants {
        let mut stale = Cow::Borrowed(before);
        let mut variants = self.variants.clone();
        for (index, case) in cases.iter().enumerate() {
            if self.mistake.is_stale && index > 0 {
                let previous = &cases[index - 1];
                stale.to_mut().read(&previous.maze, Some(previous.yes));
            }
            let context = stale.context(&case.maze, case.yes);
            if let Ok(right) = self.mistake.survivors(&context, &mut meter(case, budget)) {
                variants = variants.intersection(&right);
            }
        }
        variants
    }

    pub fn are_caught_by(&self, cases: &[SolvedCase], before: &StaleState, budget: &Budget) -> bool {
        match cases {
            // Most candidates are single cases, and the first variant to survive settles those.
            [case] if !self.variants.is_empty() => {
                let context = before.context(&case.maze, case.yes);
                self.mistake.fails(&context, &self.variants, &mut meter(case, budget)) == Ok(true)
            }
            _ => self.after(cases, before, budget).is_empty(),
        }
    }
}

fn meter<'a>(case: &SolvedCase, budget: &'a Budget) -> WorkMeter<'a> {
    WorkMeter::with_allowance(budget, WORK_PER_CASE + WORK_PER_CELL * case.maze.grid.tiles().len() as u64)
}
