//! Strong test files, and single cases, from a seed.

pub mod diagnose;
pub mod enumerate;
mod error;
mod generator;
mod random_walk;
mod recipe;
mod rng;
pub mod shrink;
mod strengthen;
mod variety;

use std::time::Duration;

pub use error::GenerateError;
pub use generator::Generator;
use recipe::{Extreme, Fit, PLAN, Recipe, TRICKY, WalkKind};
pub use strengthen::{Additions, strengthen};

use crate::audit::{FileCase, Memo, Mistake, SolvedCase, audit, file_cases};
use crate::maze::Limits;
use crate::solve::Budget;
use strengthen::strengthen_fully;

#[derive(Debug)]
pub struct Generated {
    pub cases: Vec<SolvedCase>,
    pub missed: Vec<&'static Mistake>,
    /// More cases would miss fewer mistakes. If not, it is the limits that stand in the way.
    pub is_too_short: bool,
}

/// Exactly `count` distinct cases, of at most `most_bytes` as a file. They depend on nothing but the arguments.
pub fn generate(seed: u64, count: usize, limits: &Limits, most_bytes: u64) -> Result<Generated, GenerateError> {
    let budget = Budget::new(Duration::MAX);
    let mut generator = Generator::new(seed, limits, &budget)?;
    let too_large = GenerateError::FileTooLarge { most: most_bytes };
    let least_bytes = 6 + u64::from(*limits.rows.start()) * (u64::from(*limits.columns.start()) + 1);
    if generator.capacity() < count as u64 {
        return Err(GenerateError::TooNarrow { possible: generator.capacity() });
    } else if least_bytes.saturating_mul(count as u64) > most_bytes {
        return Err(too_large);
    }

    let (Generated { mut cases, missed, is_too_short }, mut spare) =
        head(&mut generator, count.min(PLAN.len()), limits, &budget);
    let head = cases.len();
    let mut bytes: u64 = 6 + cases.iter().map(size_in_bytes).sum::<u64>();
    // The plan once more, then only what stays cheap however often it comes.
    let mut plan = PLAN.into_iter().filter(|recipe| matches!(recipe, Recipe::Costly(_)) || recipe.is_ordinary());
    while cases.len() < count && bytes <= most_bytes {
        let next = spare.pop().or_else(|| plan.next().and_then(|recipe| generator.make(recipe)));
        let case = next.or_else(|| generator.ordinary());
        let case = case.ok_or(GenerateError::TooNarrow { possible: cases.len() as u64 })?;
        bytes += size_in_bytes(&case);
        cases.push(case);
    }
    generator.rng.shuffle(&mut cases[head..]);
    if bytes > most_bytes { Err(too_large) } else { Ok(Generated { cases, missed, is_too_short }) }
}

/// At most `count` cases that catch every mistake if so few can, and the cases that had to make way.
fn head(generator: &mut Generator, count: usize, limits: &Limits, budget: &Budget) -> (Generated, Vec<SolvedCase>) {
    let planned: Vec<SolvedCase> =
        PLAN[..count].iter().filter_map(|&recipe| generator.make_or_settle(recipe)).collect();
    let mut order: Vec<usize> = (0..planned.len()).collect();
    generator.rng.shuffle(&mut order);
    let first = |keep: usize| order.iter().filter(|&&at| at < keep).map(|&at| planned[at].clone()).collect();

    let mut keep = planned.len();
    loop {
        let mut cases: Vec<SolvedCase> = first(keep);
        let additions = strengthen_fully(&cases, limits, budget);
        if keep + additions.cases.len() <= count {
            let spare = planned[keep..].iter().filter(|case| !additions.cases.contains(case)).cloned().collect();
            additions.cases.iter().for_each(|case| generator.reserve(&case.maze));
            cases.extend(additions.cases);
            return (Generated { cases, missed: additions.left, is_too_short: false }, spare);
        } else if keep == 0 {
            let cases: Vec<SolvedCase> = first(count);
            let missed = audit(&file_cases(&cases), limits, &mut Memo::default(), budget).uncaught().collect();
            return (Generated { cases, missed, is_too_short: true }, Vec::new());
        }
        keep = count.saturating_sub(additions.cases.len());
    }
}

fn size_in_bytes(SolvedCase { maze, .. }: &SolvedCase) -> u64 {
    let header = format!("{} {} {}\n", maze.grid.rows(), maze.grid.columns(), maze.steps);
    (header.len() + maze.grid.tiles().len()) as u64 + u64::from(maze.grid.rows())
}

/// A YES that the file does not have. `None` if the limits leave none, or the budget is spent.
pub fn random_yes(seed: u64, file: &[FileCase], limits: &Limits, budget: &Budget) -> Option<SolvedCase> {
    let mut generator = generator_beside(seed, file, limits, budget)?;
    let first = generator.rng.pick(&[Recipe::Walk(WalkKind::Free), Recipe::Terrain(Fit::Longest)])?;
    let recipes = [first, Recipe::Walk(WalkKind::Free), Recipe::Walk(WalkKind::At(Extreme::FewestSteps))];
    recipes.into_iter().find_map(|recipe| generator.make(recipe))
}

/// A NO that the file does not have, and that neither parity, distance nor the count of cells settles.
pub fn tricky_no(seed: u64, file: &[FileCase], limits: &Limits, budget: &Budget) -> Option<SolvedCase> {
    let mut generator = generator_beside(seed, file, limits, budget)?;
    let mut recipes = TRICKY;
    generator.rng.shuffle(&mut recipes);
    let mut recipes = recipes.into_iter().chain([Recipe::Terrain(Fit::Unreachable)]);
    recipes.find_map(|recipe| generator.make(recipe))
}

fn generator_beside<'a>(seed: u64, file: &[FileCase], limits: &Limits, budget: &'a Budget) -> Option<Generator<'a>> {
    let mut generator = Generator::new(seed, limits, budget).ok()?;
    file.iter().for_each(|entry| generator.reserve(&entry.maze));
    Some(generator)
}

#[cfg(test)]
mod tests;
