//! The smallest cases that catch what a file misses.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::enumerate::{self, Size};
use super::generator::Generator;
use super::shrink::shrink;
use crate::audit::meter::{Meter, Spent, easy_case};
use crate::audit::mistakes::{Mistake, StaleState, Variants, free_cells, passes_prunes};
use crate::audit::{Audit, FileCase, Memo, SolvedCase, audit, cells, entries, limits};
use crate::maze::{Limits, Maze};
use crate::solve::Budget;

/// Every maze of up to this many cells is tried before any larger one.
const SMALL: u32 = 10;
const WORK_PER_CASE: u64 = 200_000;
/// How many cells of padded or random candidates are tried.
const CELLS_TRIED: u64 = 200_000;

#[derive(Debug)]
pub struct Additions {
    /// To append in this order. They are within the limits, and repeat no case of the file.
    pub cases: Vec<SolvedCase>,
    /// The mistakes for which no such case was found.
    pub left: Vec<&'static Mistake>,
}

/// Cases that make the file catch the `wanted` mistakes. `found` is the audit of that file.
pub fn strengthen(
    file: &[FileCase],
    found: &Audit,
    wanted: &[&'static Mistake],
    limits: &Limits,
    budget: &Budget,
) -> Additions {
    let mut hunt = Hunt::after(file, limits, budget);
    let before = hunt.leftovers.clone();
    let (mut cases, mut left): (Vec<SolvedCase>, Vec<&Mistake>) = (Vec::new(), Vec::new());
    let mut targets: Vec<Target> = Vec::new();
    // The later mistakes are the subtler ones, and their cases catch most of the earlier ones too.
    for mistake in Mistake::all().iter().rev().filter(|mistake| wanted.contains(mistake)) {
        let target = Target { mistake, variants: found.survivors(mistake) };
        if !target.fails(&cases, &before, budget) {
            let Some(more) = hunt.find(target) else {
                left.insert(0, mistake);
                continue;
            };
            more.iter().for_each(|case| hunt.append(&case.into()));
            cases.extend(more);
        }
        targets.push(target);
    }
    for index in (0..cases.len()).rev() {
        let fewer = [&cases[..index], &cases[index + 1..]].concat();
        if targets.iter().all(|target| target.fails(&fewer, &before, budget)) {
            cases = fewer;
        }
    }
    Additions { cases, left }
}

/// Cases that make these catch every mistake.
pub(super) fn strengthen_fully(cases: &[SolvedCase], limits: &Limits, budget: &Budget) -> Additions {
    let file = entries(cases);
    let found = audit(&file, limits, &mut Memo::default(), budget);
    strengthen(&file, &found, &found.uncaught().collect::<Vec<&Mistake>>(), limits, budget)
}

/// The variants of a mistake that are left to catch.
#[derive(Clone, Copy)]
struct Target {
    mistake: &'static Mistake,
    variants: Variants,
}

impl Target {
    /// The variants that get all of these cases right.
    fn survivors(self, cases: &[SolvedCase], before: &StaleState, budget: &Budget) -> Variants {
        let (mut leftovers, mut survivors) = (Cow::Borrowed(before), self.variants);
        for (index, case) in cases.iter().enumerate() {
            if let Some(previous) = cases[..index].last().filter(|_| self.mistake.is_stale) {
                leftovers.to_mut().read(&previous.maze, Some(previous.yes));
            }
            let found = self.mistake.survivors(&leftovers.scene(&case.maze, case.yes), &mut meter(case, budget));
            survivors = survivors.intersection(found.unwrap_or(Variants::ALL));
        }
        survivors
    }

    fn fails(self, cases: &[SolvedCase], before: &StaleState, budget: &Budget) -> bool {
        match cases {
            // Most candidates are single cases, and the first variant to survive settles those.
            [case] if self.variants != Variants::NONE => {
                let scene = before.scene(&case.maze, case.yes);
                self.mistake.fails(&scene, self.variants, &mut meter(case, budget)) == Ok(true)
            }
            _ => self.survivors(cases, before, budget) == Variants::NONE,
        }
    }
}

/// Enough for any small case, and for a model to read a large grid a few times over.
fn meter<'a>(case: &SolvedCase, budget: &'a Budget) -> Meter<'a> {
    Meter::new(WORK_PER_CASE + 8 * case.maze.grid.tiles().len() as u64, budget)
}

struct Hunt<'a> {
    limits: &'a Limits,
    budget: &'a Budget,
    taken: FxHashSet<Maze>,
    leftovers: StaleState,
}

impl<'a> Hunt<'a> {
    fn after(file: &[FileCase], limits: &'a Limits, budget: &'a Budget) -> Self {
        let mut hunt = Self { limits, budget, taken: FxHashSet::default(), leftovers: StaleState::new(limits) };
        file.iter().for_each(|entry| hunt.append(entry));
        hunt
    }

    fn append(&mut self, entry: &FileCase) {
        self.taken.insert(entry.maze.clone());
        self.leftovers.read(&entry.maze, entry.yes);
    }

    fn find(&self, target: Target) -> Option<Vec<SolvedCase>> {
        target.mistake.can_show(self.limits).then_some(())?;
        let alone = self.small_cases(if target.mistake.is_stale { 6 } else { SMALL }).map(|case| vec![case]);
        (self.first_that_fits(alone, &self.leftovers, target))
            .or_else(|| self.pair(target))
            .or_else(|| self.by_chance(target))
            .or_else(|| self.one_by_one(target))
    }

    /// Those that no prune settles. They may be below the limits, to be padded.
    fn small_cases(&self, most: u32) -> impl Iterator<Item = SolvedCase> {
        let Limits { rows, columns, steps, .. } = self.limits;
        let sizes = enumerate::sizes(
            &((*rows.start()).min(2)..=*rows.end()),
            &((*columns.start()).min(2)..=*columns.end()),
            most,
        );
        let mazes = sizes.into_iter().flat_map(|size| enumerate::mazes(size, steps)).filter(passes_prunes);
        mazes.take_while(|_| !self.budget.is_spent()).filter_map(|maze| easy_case(maze, self.budget))
    }

    /// A grid without walls to leave something behind, and a NO for it to spoil.
    fn pair(&self, target: Target) -> Option<Vec<SolvedCase>> {
        target.mistake.is_stale.then_some(())?;
        let is_open = |case: &SolvedCase| free_cells(&case.maze) == Size::of(&case.maze).cells();
        let firsts = self.small_cases(9).filter(is_open);
        let seconds: Vec<SolvedCase> = self.small_cases(6).filter(|case| !case.yes).collect();
        let pairs = firsts.flat_map(|first| seconds.iter().map(move |second| vec![first.clone(), second.clone()]));
        self.first_that_fits(pairs.take_while(|_| !self.budget.is_spent()), &StaleState::new(self.limits), target)
    }

    /// The first of these inputs that does the job once it is padded to the limits.
    fn first_that_fits(
        &self,
        inputs: impl Iterator<Item = Vec<SolvedCase>>,
        before: &StaleState,
        target: Target,
    ) -> Option<Vec<SolvedCase>> {
        let promising = inputs.filter(|input| target.fails(input, before, self.budget));
        let padded = promising.flat_map(|input| self.paddings(&input)).filter(|input| self.is_allowed(input));
        within_allowance(padded).find(|input| target.fails(input, before, self.budget))
    }

    /// Padded just enough, and padded so that a wide grid stays wide. All cases of an input move together.
    fn paddings(&self, input: &[SolvedCase]) -> Vec<Vec<SolvedCase>> {
        let needs = || input.iter().map(|case| enumerate::shortfall(Size::of(&case.maze), self.limits));
        let rows = needs().map(|need| need.rows).max().unwrap_or(0);
        let columns = needs().map(|need| need.columns).max().unwrap_or(0);
        let padded = |by: Size| {
            let fits = |size: Size| {
                self.limits.rows.contains(&(size.rows + by.rows))
                    && self.limits.columns.contains(&(size.columns + by.columns))
            };
            input.iter().all(|case| fits(Size::of(&case.maze))).then_some(())?;
            input.iter().map(|case| Some(SolvedCase { maze: enumerate::pad(&case.maze, by)?, yes: case.yes })).collect()
        };
        let widths = std::iter::once(columns).chain((rows > columns).then_some(rows));
        widths.filter_map(|columns| padded(Size { rows, columns })).collect()
    }

    /// For limits that rule out every small maze, as when T must be large.
    fn by_chance(&self, target: Target) -> Option<Vec<SolvedCase>> {
        let mut generator = Generator::new(0, self.limits, self.budget).ok()?;
        let holds = |input: &[SolvedCase]| self.is_allowed(input) && target.fails(input, &self.leftovers, self.budget);
        let inputs = std::iter::from_fn(|| generator.suspects(target.mistake.is_stale));
        let input = within_allowance(inputs).find(|input| holds(input))?;
        // Shrinking is bounded by a count, like everything that `gen` depends on.
        let (mut allowance, mut best) = (CELLS_TRIED, input.clone());
        let shrunk: Result<Vec<SolvedCase>, Spent> = shrink(input, self.limits, self.budget, |input| {
            allowance = allowance.checked_sub(cells(input)).ok_or(Spent)?;
            Ok(holds(input).then(|| best = input.to_vec()).is_some())
        });
        Some(shrunk.unwrap_or(best))
    }

    /// For limits within which no single case fails every variant.
    fn one_by_one(&self, mut target: Target) -> Option<Vec<SolvedCase>> {
        let mut cases: Vec<SolvedCase> = Vec::new();
        let inputs = self.small_cases(SMALL).flat_map(|case| self.paddings(&[case]));
        for input in within_allowance(inputs.filter(|input| self.is_allowed(input))) {
            let survivors = target.survivors(&input, &self.leftovers, self.budget);
            if survivors != target.variants {
                target.variants = survivors;
                cases.extend(input);
            }
            if survivors == Variants::NONE {
                return Some(cases);
            }
        }
        None
    }

    fn is_allowed(&self, input: &[SolvedCase]) -> bool {
        input.iter().all(|case| limits::allow(self.limits, &case.maze) && !self.taken.contains(&case.maze))
            && input.windows(2).all(|pair| pair[0].maze != pair[1].maze)
    }
}

/// Inputs up to [`CELLS_TRIED`] cells in all, but a few however large they are.
fn within_allowance(inputs: impl Iterator<Item = Vec<SolvedCase>>) -> impl Iterator<Item = Vec<SolvedCase>> {
    let mut used = 0;
    inputs.take_while(move |input| {
        used += cells(input).min(CELLS_TRIED / 16);
        used <= CELLS_TRIED
    })
}

#[cfg(test)]
mod tests;
