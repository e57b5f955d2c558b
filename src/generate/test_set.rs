//! Whole test files, alone or as a set in which no case comes twice.

use std::time::Duration;

use super::costly::{CostlyCases, costly_slots, hardest};
use super::error::GenerateError;
use super::first_cases::{FirstCases, first_cases};
use super::generator::Generator;
use super::guessing::{self, EXAMPLE_CELLS};
use super::kind::{Kind, small_limits};
use super::recipe::{Extreme, FIRST_FOR_LARGE_LIMITS, PLAN, Recipe, WalkKind};
use super::shortfall::Shortfall;
use super::strengthen::strengthen_fully;
use crate::audit::limits::{is_within_hdu_size, most_cells};
use crate::audit::slow::SlowSolution;
use crate::budget::Budget;
use crate::maze::{Limits, SolvedCase, total_cells};

/// The bytes of the shortest header, and of `0 0 0`.
const LINE_BYTES: u64 = 6;
/// A set is made in memory, so all its files together may be only this many times as large as one.
const FULL_FILES_PER_SET: u64 = 8;
/// With limits larger than HDU's, the plan misses most sizes and values of T, so every 8th case is spread over them.
const SPREAD_EVERY: usize = 8;
/// The generator's work for cases that may be as large as the limits allow: a few of the largest grids, and a small
/// grid for each case. After that only ordinary cases follow, so that huge limits do not make a huge file.
const SPREAD_WORK: u64 = 4_000_000;
const SPREAD_WORK_PER_CASE: u64 = 300;

#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub seed: u64,
    pub kind: Kind,
    pub files: usize,
    /// The cases of each file.
    pub count: usize,
    /// The size of each file.
    pub max_bytes: u64,
    pub is_solvable: bool,
}

impl Request {
    /// Whether the example solution has to pass every case in time. Up to 8x8 it always has to.
    pub fn example_must_pass(&self, limits: &Limits) -> bool {
        self.is_solvable || most_cells(limits) <= EXAMPLE_CELLS
    }
}

#[derive(Debug)]
pub struct GeneratedSet {
    /// From small cases to large.
    pub files: Vec<Vec<SolvedCase>>,
    pub shortfall: Shortfall,
}

/// Exactly the files and cases that are asked for. They depend on nothing but the arguments.
pub fn generate_set(request: Request, limits: &Limits) -> Result<GeneratedSet, GenerateError> {
    make_set(request, Purpose::TestData, limits)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    TestData,
    /// For `stress`, which runs the cases against guessing by themselves, and needs no report on what the file lacks.
    Timing,
}

pub(super) fn make_set(request: Request, purpose: Purpose, limits: &Limits) -> Result<GeneratedSet, GenerateError> {
    let budget = Budget::new(Duration::MAX);
    let total = request.files.saturating_mul(request.count);
    let capacity = |limits: &Limits| Generator::new(0, limits, &budget).map_or(0, |generator| generator.capacity());
    let limits = &if request.kind == Kind::Small { small_limits(limits, total, capacity) } else { limits.clone() };
    let mut generator = Generator::new(request.seed, limits, &budget)?;
    if generator.capacity() < total as u64 {
        return Err(GenerateError::TooNarrow { possible: generator.capacity() });
    }
    if request.kind == Kind::Edge {
        generator.make_only_edge_cases();
    }
    if request.example_must_pass(limits) {
        generator.make_only_solvable_cases();
    }
    let mut maker =
        SetMaker { request, purpose, total, limits, budget: &budget, generator, shortfall: Shortfall::default() };
    let fewest_bytes = LINE_BYTES + u64::from(*limits.rows.start()) * (u64::from(*limits.columns.start()) + 1);
    maker.check_set_size(fewest_bytes.saturating_mul(total as u64))?;

    let files = match request.kind {
        Kind::Hard => maker.hard_files()?,
        _ if limits.one_case && total == 1 => vec![maker.any_planned_case()?],
        _ if request.files == 1 => vec![maker.single_file()?],
        _ => maker.several_files()?,
    };
    if files.iter().any(|file| LINE_BYTES + total_bytes(file) > request.max_bytes) {
        return Err(GenerateError::FileTooLarge { most: request.max_bytes });
    }
    if matches!(request.kind, Kind::Mixed | Kind::Edge) {
        maker.shortfall.audit_limits(&files, limits);
    }
    if purpose == Purpose::TestData {
        maker.shortfall.try_example(&files, limits, &budget);
    }
    Ok(GeneratedSet { files, shortfall: maker.shortfall })
}

struct SetMaker<'a> {
    request: Request,
    purpose: Purpose,
    /// The cases of all files.
    total: usize,
    limits: &'a Limits,
    budget: &'a Budget,
    generator: Generator<'a>,
    shortfall: Shortfall,
}

impl SetMaker<'_> {
    /// The planned cases come first. The costly cases follow, shuffled with enough others to fill the file.
    fn single_file(&mut self) -> Result<Vec<SolvedCase>, GenerateError> {
        let (costly, groups) = self.costly_groups();
        let mut rest = groups.concat();
        let plan = self.plan_without(&rest);
        let first_count = self.slots_for_plan(self.total - rest.len());
        let FirstCases { mut cases, spare, is_too_short } =
            first_cases(&mut self.generator, &plan, first_count, self.limits, self.budget);
        // Within tiny limits, a case that a mistake needs can be one of the costliest too.
        rest.retain(|case| !cases.contains(case));

        let chosen = [&cases[..], &rest].concat();
        if self.purpose == Purpose::TestData {
            self.shortfall.is_too_short = is_too_short;
            self.shortfall.audit_logic(&[if is_too_short { &chosen } else { &cases }], self.limits, self.budget);
            if let Some(costly) = &costly {
                self.shortfall.audit_speed(&[&chosen], costly, self.limits);
            }
        }
        rest.extend(spare.into_iter().take(self.total - chosen.len()));
        self.fill(&mut rest, self.total - cases.len())?;
        self.generator.rng.shuffle(&mut rest);
        cases.extend(rest);
        Ok(cases)
    }

    /// The first file begins with the smallest cases that catch every mistake, and the last ones have the costly cases.
    fn several_files(&mut self) -> Result<Vec<Vec<SolvedCase>>, GenerateError> {
        let count = self.request.count;
        let mut catching_cases = strengthen_fully(&[], self.limits, self.budget).cases;
        self.shortfall.is_too_short = catching_cases.len() > count;
        catching_cases.truncate(self.total);
        let mut files: Vec<Vec<SolvedCase>> = catching_cases.chunks(count).map(Vec::from).collect();
        self.shortfall.audit_logic(&files.iter().map(Vec::as_slice).collect::<Vec<_>>(), self.limits, self.budget);
        files.resize(self.request.files, Vec::new());
        for case in &catching_cases {
            self.generator.reserve(&case.maze);
        }

        let (costly, groups) = self.costly_groups();
        for group in groups {
            if let Some(file) = files.iter_mut().rfind(|file| file.len() + group.len() <= count) {
                file.extend(group);
            }
        }
        if let Some(costly) = &costly {
            let runs: Vec<&[SolvedCase]> = files.iter().rev().map(Vec::as_slice).collect();
            self.shortfall.audit_speed(&runs, costly, self.limits);
        }

        let placed = files.concat();
        let wanted = self.total - placed.len();
        let plan = self.plan_without(&placed).into_iter().take(self.slots_for_plan(wanted));
        let mut others: Vec<SolvedCase> = plan.filter_map(|recipe| self.generator.make_or_replace(recipe)).collect();
        self.fill(&mut others, wanted)?;
        Ok(self.distribute(others, files))
    }

    fn hard_files(&mut self) -> Result<Vec<Vec<SolvedCase>>, GenerateError> {
        let mut cases = guessing::find_hardest(&mut self.generator, self.total, self.limits);
        cases.retain(|case| self.generator.reserve(&case.maze));
        let mut costliest = hardest(&mut self.generator, self.total - cases.len(), self.limits);
        costliest.retain(|case| self.generator.reserve(&case.maze));
        cases.extend(costliest);
        self.fill(&mut cases, self.total)?;
        self.generator.rng.shuffle(&mut cases);
        Ok(self.distribute(cases, vec![Vec::new(); self.request.files]))
    }

    /// One case cannot test much, so each seed picks a different recipe.
    fn any_planned_case(&mut self) -> Result<Vec<SolvedCase>, GenerateError> {
        let plan = self.plan_without(&[]);
        let case = self.generator.rng.pick(&plan).and_then(|recipe| self.generator.make_or_replace(recipe));
        Ok(vec![case.ok_or(GenerateError::TooNarrow { possible: 0 })?])
    }

    /// The costly cases that the set has room for, in groups that each stay in one file. The set has none of them yet.
    fn costly_groups(&mut self) -> (Option<CostlyCases>, Vec<Vec<SolvedCase>>) {
        if self.request.kind != Kind::Mixed {
            return (None, Vec::new());
        }
        let slots = costly_slots(self.total, self.limits);
        // Where the textbook search must time out, the cases against guessing do that too, so they are found first.
        let is_textbook_unwanted = SlowSolution::textbook().should_be_rejected(self.limits);
        let mut hard = self.against_guessing(if is_textbook_unwanted { slots } else { 0 });
        let costly = CostlyCases::find(&mut self.generator, &hard, self.limits);
        let mut groups = costly.choose(self.total, self.request.count, self.limits);
        for group in &mut groups {
            group.retain(|case| self.generator.reserve(&case.maze));
        }
        let slots_left = slots - groups.iter().map(Vec::len).sum::<usize>();
        if !is_textbook_unwanted {
            hard = self.against_guessing(slots_left);
        }
        let new = hard.into_iter().filter(|case| self.generator.reserve(&case.maze));
        let new: Vec<Vec<SolvedCase>> = new.take(slots_left).map(|case| vec![case]).collect();
        self.shortfall.needs_more_room_against_guessing = new.len() == slots_left;
        groups.extend(new);
        (Some(costly), groups)
    }

    fn against_guessing(&mut self, max_cases: usize) -> Vec<SolvedCase> {
        match self.purpose {
            Purpose::TestData => guessing::find(&mut self.generator, max_cases, self.limits),
            Purpose::Timing => Vec::new(),
        }
    }

    /// The plan, without the recipes that these cases already cover or that the requested kind does not need.
    fn plan_without(&self, cases: &[SolvedCase]) -> Vec<Recipe> {
        let has_most_steps = cases.iter().any(|case| case.maze.steps == *self.limits.steps.end());
        let is_large = !is_within_hdu_size(self.limits);
        let is_wanted = |recipe: &Recipe| match recipe {
            Recipe::Walk(WalkKind::At(Extreme::MostSteps)) => !has_most_steps && !is_large,
            Recipe::Any(Extreme::MostSteps) => !has_most_steps,
            Recipe::Walk(WalkKind::At(Extreme::Largest)) => !is_large,
            Recipe::Deep { .. } => self.request.kind == Kind::Mixed,
            _ => true,
        };
        let first = if is_large { &FIRST_FOR_LARGE_LIMITS[..] } else { &[] };
        let rest = PLAN.iter().filter(|recipe| !first.contains(recipe));
        first.iter().chain(rest).copied().filter(is_wanted).collect()
    }

    /// How many of `slots` may go to the plan.
    fn slots_for_plan(&self, slots: usize) -> usize {
        let needs_spread = self.request.kind == Kind::Mixed && !is_within_hdu_size(self.limits);
        if needs_spread { slots - slots / SPREAD_EVERY } else { slots }
    }

    /// Adds cases until there are `count`.
    fn fill(&mut self, cases: &mut Vec<SolvedCase>, count: usize) -> Result<(), GenerateError> {
        let mut spread_work_left = SPREAD_WORK + SPREAD_WORK_PER_CASE * count as u64;
        let mut bytes = total_bytes(cases);
        // The plan has already made ordinary cases, so the first few here are all spread cases. Then the two kinds
        // alternate.
        let first_ordinary = cases.len() + self.total / SPREAD_EVERY;
        while cases.len() < count {
            let mut next = None;
            if spread_work_left > 0 && (cases.len() < first_ordinary || cases.len().is_multiple_of(2)) {
                let before = self.generator.work();
                next = self.generator.spread();
                spread_work_left = spread_work_left.saturating_sub(self.generator.work() - before);
            }
            let Some(case) = next.or_else(|| self.generator.ordinary()) else {
                return Err(GenerateError::TooNarrow { possible: (self.total - count + cases.len()) as u64 });
            };
            bytes += case_bytes(&case);
            self.check_set_size(bytes)?;
            cases.push(case);
        }
        Ok(())
    }

    /// Fills the files up with these cases, the smallest first.
    fn distribute(&mut self, mut cases: Vec<SolvedCase>, mut files: Vec<Vec<SolvedCase>>) -> Vec<Vec<SolvedCase>> {
        cases.sort_by_key(|case| case.maze.grid.tiles().len());
        let mut cases = cases.into_iter();
        for file in &mut files {
            let placed = file.len();
            file.extend(cases.by_ref().take(self.request.count - placed));
            self.generator.rng.shuffle(&mut file[placed..]);
        }
        files.sort_by_cached_key(|file| total_cells(file));
        files
    }

    fn check_set_size(&self, bytes: u64) -> Result<(), GenerateError> {
        let most = self.request.max_bytes;
        let max_in_all = most.saturating_mul(FULL_FILES_PER_SET);
        if bytes > most.saturating_mul(self.request.files as u64) {
            Err(GenerateError::FileTooLarge { most })
        } else if bytes > max_in_all {
            Err(GenerateError::SetTooLarge { most: max_in_all })
        } else {
            Ok(())
        }
    }
}

fn case_bytes(SolvedCase { maze, .. }: &SolvedCase) -> u64 {
    let header = format!("{} {} {}\n", maze.grid.rows(), maze.grid.columns(), maze.steps);
    (header.len() + maze.grid.tiles().len()) as u64 + u64::from(maze.grid.rows())
}

fn total_bytes(cases: &[SolvedCase]) -> u64 {
    cases.iter().map(case_bytes).sum()
}
