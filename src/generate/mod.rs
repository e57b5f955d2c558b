//! Strong test files, and single cases, from a seed.

mod costly;
pub mod enumerate;
mod error;
mod generator;
mod head;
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
use crate::budget::Budget;
use crate::maze::{Limits, SolvedCase};
use recipe::{Extreme, Fit, Recipe, TRICKY, WalkKind};

#[derive(Debug)]
pub struct Generated {
    pub cases: Vec<SolvedCase>,
}

/// The file that `gen` prints: exactly `count` distinct cases, of at most `most_bytes` in all.
pub fn generate(seed: u64, count: usize, limits: &Limits, most_bytes: u64) -> Result<Generated, GenerateError> {
    let set = generate_set(Request { seed, kind: Kind::Mixed, files: 1, count, most_bytes }, limits)?;
    Ok(Generated { cases: set.files.concat() })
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
    for case in file {
        generator.reserve(&case.maze);
    }
    Some(generator)
}

#[cfg(test)]
mod tests;
