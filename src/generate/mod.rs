//! Strong test files, and single cases, from a seed.

mod costly;
pub mod enumerate;
mod error;
mod first_cases;
mod generator;
mod guessing;
mod kind;
mod random_walk;
mod recipe;
mod rng;
mod shortfall;
pub mod shrink;
mod strengthen;
mod test_set;
mod variety;

pub use costly::slow_files;
pub use error::GenerateError;
pub use generator::Generator;
pub use kind::Kind;
pub use shortfall::Shortfall;
pub use strengthen::{Additions, strengthen, strengthen_fully};
pub use test_set::{GeneratedSet, Request, generate_set};

use crate::audit::FileCase;
use crate::audit::limits::is_within_hdu_size;
use crate::budget::Budget;
use crate::maze::{Limits, SolvedCase};
use recipe::{Extreme, LARGEST, Recipe, StepsRule, TRICKY, WalkKind};
use test_set::{Purpose, make_set};

/// A file like the one that `gen` prints, but without [`cases_against_guessing`]. It has exactly `count` different
/// cases, of at most `max_bytes` in all.
pub fn generate(seed: u64, count: usize, limits: &Limits, max_bytes: u64) -> Result<Vec<SolvedCase>, GenerateError> {
    let request = Request { seed, kind: Kind::Mixed, files: 1, count, max_bytes, is_solvable: false };
    Ok(make_set(request, Purpose::Timing, limits)?.files.concat())
}

/// A few cases with the largest grid and the largest T. Any search answers them at once, except the last, a YES on an
/// open grid. There are none within the judge's size, where [`Generator::extreme_cases`] reaches the limits.
pub fn largest_cases(seed: u64, limits: &Limits, budget: &Budget) -> Vec<SolvedCase> {
    match Generator::new(seed, limits, budget) {
        Ok(mut generator) if !is_within_hdu_size(limits) => {
            LARGEST.into_iter().filter_map(|recipe| generator.make(recipe)).collect()
        }
        _ => Vec::new(),
    }
}

/// Cases that a search which gives up and guesses, or a formula, answers wrongly. Each is costly for an honest search.
pub fn cases_against_guessing(seed: u64, limits: &Limits, budget: &Budget) -> Vec<SolvedCase> {
    let Ok(mut generator) = Generator::new(seed, limits, budget) else { return Vec::new() };
    guessing::find(&mut generator, usize::MAX, limits)
}

/// A YES that the file does not have. `None` if the limits leave none, or the budget is spent.
pub fn random_yes(seed: u64, file: &[FileCase], limits: &Limits, budget: &Budget) -> Option<SolvedCase> {
    let mut generator = generator_avoiding(seed, file, limits, budget)?;
    let first = generator.rng.pick(&[Recipe::Walk(WalkKind::Free), Recipe::RandomWalls(StepsRule::Longest)])?;
    let recipes = [first, Recipe::Walk(WalkKind::Free), Recipe::Walk(WalkKind::At(Extreme::FewestSteps))];
    recipes.into_iter().find_map(|recipe| generator.make(recipe))
}

/// A NO that the file does not have, and that neither parity, distance nor the count of cells settles.
pub fn tricky_no(seed: u64, file: &[FileCase], limits: &Limits, budget: &Budget) -> Option<SolvedCase> {
    let mut generator = generator_avoiding(seed, file, limits, budget)?;
    let mut recipes = TRICKY;
    generator.rng.shuffle(&mut recipes);
    let mut recipes = recipes.into_iter().chain([Recipe::RandomWalls(StepsRule::Unreachable)]);
    recipes.find_map(|recipe| generator.make(recipe))
}

fn generator_avoiding<'a>(seed: u64, file: &[FileCase], limits: &Limits, budget: &'a Budget) -> Option<Generator<'a>> {
    let mut generator = Generator::new(seed, limits, budget).ok()?;
    for case in file {
        generator.reserve(&case.maze);
    }
    Some(generator)
}

#[cfg(test)]
mod tests;
