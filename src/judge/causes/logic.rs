//! Mistakes in the search itself, found using only the program's answers.

use rustc_hash::{FxHashMap, FxHashSet};

use super::input_forms::InputForm;
use super::known_mistakes::{RunAnswers, distinguishing_cases, matching_mistakes};
use super::patterns::{self, Answered};
use crate::audit::slow::{SlowSolution, is_cheap};
use crate::budget::Budget;
use crate::generate::enumerate::Size;
use crate::generate::{Generator, strengthen_fully};
use crate::judge::JudgeError;
use crate::judge::explanation::Explanation;
use crate::judge::language::Language;
use crate::judge::runner::Runner;
use crate::judge::workload::Workload;
use crate::maze::{Cell, Limits, Maze, SolvedCase, Tile};
use crate::search::prunes::passes_prunes;
use crate::solve::{Verdict, solve};

/// A probe is a case that is run to identify the mistake. Probes are small enough for a search with no marks and no
/// prunes, in Python, and large enough for every mistake.
const MAX_PROBE_SIDE: u32 = 5;
const MAX_PROBE_STEPS: u32 = 9;
/// This many are enough to distinguish the known mistakes from similar unknown ones.
const PROBES: usize = 600;
/// Fewer are used where each needs a process of its own.
const PROBES_ONE_BY_ONE: usize = 48;
/// Cases of the full size, for a mistake that small ones do not show.
const LARGE_PROBES: usize = 300;
const MAX_LARGE_PROBE_SIDE: u32 = 8;
/// No search gives up before it has entered this many cells.
const MIN_CELLS_BEFORE_GIVING_UP: u64 = 5_000;
/// How many wrong cases are changed and run again in one experiment.
const MIN_CHANGED_CASES: usize = 3;
const MAX_CHANGED_CASES: usize = 40;
/// Extra walls help only a search whose branches affect each other, so a few fixed cases are enough proof.
const MIN_PERCENT_FIXED_BY_WALLS: usize = 10;

#[derive(Default)]
pub struct LogicMistakes {
    pub causes: Vec<Explanation>,
    /// Its wrong answers come from stepping off the grid.
    pub leaves_the_grid: bool,
}

/// `failing` is an input that the program gets wrong, or empty if none is known.
pub fn find_mistakes(
    failing: &[SolvedCase],
    runner: Runner,
    form: &InputForm,
    budget: &Budget,
) -> Result<LogicMistakes, JudgeError> {
    Investigation { runner, form, budget, runs_cases_alone: false }.run(failing)
}

#[derive(Clone, Copy)]
struct Investigation<'a> {
    runner: Runner<'a>,
    form: &'a InputForm,
    budget: &'a Budget,
    runs_cases_alone: bool,
}

impl Investigation<'_> {
    fn run(self, failing: &[SolvedCase]) -> Result<LogicMistakes, JudgeError> {
        let limits = self.runner.limits;
        let mixed = probes(if limits.one_case { PROBES_ONE_BY_ONE } else { PROBES }, limits, self.budget);
        let mut inputs = vec![failing.to_vec()];
        if !limits.one_case {
            inputs.extend(no_cases_by_size(&mixed));
        }
        inputs.push(mixed.clone());
        let Some(mut runs) = self.run_inputs(inputs)? else { return Ok(LogicMistakes::default()) };
        let only = |causes| Ok(LogicMistakes { causes, leaves_the_grid: false });
        let mistakes = matching_mistakes(&runs, limits, self.budget);
        if !mistakes.is_empty() {
            return only(mistakes.into_iter().map(Explanation::of_mistake).collect());
        }

        if !limits.one_case {
            let yes_case = mixed.iter().find(|case| case.yes);
            let pruned_no_case = mixed.iter().find(|case| !passes_prunes(&case.maze));
            let alone = [failing.last(), yes_case, pruned_no_case].into_iter().flatten().map(|case| vec![case.clone()]);
            let reversed = mixed.iter().rev().cloned().collect();
            runs.extend(self.run_inputs(alone.chain([reversed]).collect())?.into_iter().flatten());
            if depends_on_earlier_cases(&runs) {
                return self.find_with_one_case_per_run(&answered(&runs));
            }
            runs.extend(self.run_cases(large_probes(limits, self.budget))?);
            runs.extend(self.run_cases(straight_escapes(limits))?);
        }
        let answers = answered(&runs);
        match answers.iter().filter(|it| it.is_wrong()).collect::<Vec<_>>()[..] {
            [wrong] if self.gives_up_on(wrong.case)? => {
                let guesser = SlowSolution::guessing(wrong.says_yes);
                only(vec![Explanation::named(guesser.name, guesser.diagnosis)])
            }
            _ => self.describe(&answers),
        }
    }

    /// Whether the program seems to give up and guess. `case` has been shrunk, and is the only one that it gets wrong.
    fn gives_up_on(self, case: &SolvedCase) -> Result<bool, JudgeError> {
        if is_cheap(&case.maze, case.yes, MIN_CELLS_BEFORE_GIVING_UP) {
            return Ok(false);
        }
        // If only the length of the search is the problem, it finds the path when there is little else to try.
        let Some(maze) = with_only_its_path(&case.maze, self.budget) else { return Ok(!case.yes) };
        Ok(self.run_cases(vec![SolvedCase { maze, yes: true }])?.is_some_and(|it| it.answers == [true]))
    }

    fn run_cases(self, cases: Vec<SolvedCase>) -> Result<Option<RunAnswers>, JudgeError> {
        let mut answers = Vec::new();
        for part in cases.chunks(if self.runs_cases_alone { 1 } else { usize::MAX }) {
            let Some(more) = self.form.answers(part, self.runner)? else { return Ok(None) };
            answers.extend(more);
        }
        Ok(Some(RunAnswers { cases, answers }))
    }

    /// `None` if any run goes wrong in another way than by its answers.
    fn run_inputs(self, inputs: Vec<Vec<SolvedCase>>) -> Result<Option<Vec<RunAnswers>>, JudgeError> {
        inputs.into_iter().map(|cases| self.run_cases(cases)).collect()
    }

    /// For a program whose answers depend on earlier cases. Running each case alone shows any second mistake. Then the
    /// cases that it gets right alone are run together, which shows only the stale state.
    fn find_with_one_case_per_run(self, together: &[Answered]) -> Result<LogicMistakes, JudgeError> {
        let limits = self.runner.limits;
        let one_case = Limits { one_case: true, ..limits.clone() };
        let starts_slowly = matches!(self.runner.program.language, Some(Language::Java | Language::Python));
        let mut cases = probes(if starts_slowly { PROBES_ONE_BY_ONE } else { PROBES / 3 }, &one_case, self.budget);
        cases.extend(together.iter().filter(|it| it.is_wrong()).take(MIN_CHANGED_CASES * 2).map(|it| it.case.clone()));
        let one_by_one = Self { runs_cases_alone: true, ..self };
        let Some(first) = one_by_one.run_cases(cases)? else { return Ok(LogicMistakes::default()) };
        let mut alone = vec![first];
        // With so few answers, several mistakes may match.
        let candidates = matching_mistakes(&alone, &one_case, self.budget);
        let others = together.iter().map(|it| it.case);
        alone.extend(one_by_one.run_cases(distinguishing_cases(&candidates, others, &one_case, self.budget))?);
        let alone_answers = answered(&alone);
        let mut found = match matching_mistakes(&alone, &one_case, self.budget).first() {
            Some(mistake) => LogicMistakes { causes: vec![Explanation::of_mistake(mistake)], leaves_the_grid: false },
            None => one_by_one.describe(&alone_answers)?,
        };
        if found.leaves_the_grid {
            // The cells outside the grid are left over from earlier cases, so this one mistake explains both findings.
            return Ok(found);
        }

        let right_alone: Vec<SolvedCase> =
            alone_answers.iter().filter(|it| !it.is_wrong()).map(|it| it.case.clone()).collect();
        let mut inputs = Vec::from(no_cases_by_size(&right_alone));
        inputs.push(right_alone);
        let runs = self.run_inputs(inputs)?.unwrap_or_default();
        // With no other mistake, a stale one would have matched all its answers already.
        let has_another_mistake = alone_answers.iter().any(Answered::is_wrong);
        let mistakes = matching_mistakes(&runs, limits, self.budget);
        let stale = mistakes.into_iter().find(|mistake| mistake.is_stale && has_another_mistake);
        found.causes.push(stale.map_or_else(
            || {
                Explanation::unnamed(
                    "Its answer to a case depends on the cases before it. Reset every counter, flag and array before \
                    each case, and check that it never looks at a cell outside the grid.",
                )
            },
            Explanation::of_mistake,
        ));
        Ok(found)
    }

    /// For a program that matches no known mistake.
    fn describe(self, answers: &[Answered]) -> Result<LogicMistakes, JudgeError> {
        let mut found = LogicMistakes {
            causes: Vec::from_iter(patterns::exact_rule(answers, self.budget)),
            leaves_the_grid: false,
        };
        if !found.causes.is_empty() {
            return Ok(found);
        }
        let wrong = |yes: bool| answers.iter().filter(move |it| it.is_wrong() && it.case.yes == yes).map(|it| it.case);
        let limits = self.runner.limits;
        if self.percent_fixed_by(wrong(true), |maze| with_only_its_path(maze, self.budget))?
            >= MIN_PERCENT_FIXED_BY_WALLS
        {
            found.causes.push(Explanation::unnamed(
                "After it tries a wrong direction, the rest of its search goes wrong. It finds some of the missed \
                 paths when all other cells are made walls. Check that the search removes its visited mark before \
                 every `return`, and then tries the other directions.",
            ));
        } else {
            found.causes.extend(patterns::best_fact(answers, true));
        }
        if self.percent_fixed_by(wrong(false), |maze| with_walls_around(maze, limits))? == 100 {
            found.leaves_the_grid = true;
            found.causes.push(Explanation::unnamed(
                "It goes wrong at the edge of the grid. Its wrong YES answers stop when walls are put around the \
                 grid. Before each step, check that the new cell is inside the grid on all four sides.",
            ));
        } else {
            found.causes.extend(patterns::best_fact(answers, false));
        }
        Ok(found)
    }

    /// The percentage of these wrong cases that it gets right after a change which keeps their answers.
    fn percent_fixed_by<'c>(
        self,
        wrong: impl Iterator<Item = &'c SolvedCase>,
        change: impl Fn(&Maze) -> Option<Maze>,
    ) -> Result<usize, JudgeError> {
        let changed = wrong.filter_map(|case| Some(SolvedCase { maze: change(&case.maze)?, yes: case.yes }));
        let changed: Vec<SolvedCase> = changed.take(MAX_CHANGED_CASES).collect();
        let count = changed.len();
        let runs = if count < MIN_CHANGED_CASES { None } else { self.run_cases(changed)? };
        Ok(answered(runs.as_slice()).iter().filter(|it| !it.is_wrong()).count() * 100 / count.max(1))
    }
}

/// The program's first answer to each maze.
fn answered(runs: &[RunAnswers]) -> Vec<Answered<'_>> {
    let mut seen = FxHashSet::default();
    let all = runs.iter().flat_map(|it| it.cases.iter().zip(&it.answers));
    all.filter(|(case, _)| seen.insert(&case.maze)).map(|(case, &says_yes)| Answered { case, says_yes }).collect()
}

fn depends_on_earlier_cases(runs: &[RunAnswers]) -> bool {
    let mut first_answers = FxHashMap::default();
    let mut all = runs.iter().flat_map(|it| it.cases.iter().zip(&it.answers));
    all.any(|(case, answer)| *first_answers.entry(&case.maze).or_insert(answer) != answer)
}

/// Small cases on which the known mistakes answer differently.
fn probes(count: usize, limits: &Limits, budget: &Budget) -> Vec<SolvedCase> {
    let limits = probe_limits(limits, MAX_PROBE_SIDE, MAX_PROBE_STEPS);
    let mut cases = ordinary_cases(&limits, count, budget);
    // Add cases until every known mistake gets one wrong.
    cases.extend(strengthen_fully(&cases, &limits, budget).cases);
    cases
}

fn large_probes(limits: &Limits, budget: &Budget) -> Vec<SolvedCase> {
    let mut cases = ordinary_cases(&probe_limits(limits, MAX_LARGE_PROBE_SIDE, u32::MAX), LARGE_PROBES, budget);
    cases.retain(|case| Workload::of(&case.maze) == Workload::Trivial);
    cases
}

/// A program's arrays may end at the upper limits, so those are kept. No program relies on the lower ones.
fn probe_limits(limits: &Limits, max_side: u32, max_steps: u32) -> Limits {
    let side = |longest: u32| longest.min(2)..=longest.min(max_side);
    Limits {
        rows: side(*limits.rows.end()),
        columns: side(*limits.columns.end()),
        steps: 1..=max_steps.min(*limits.steps.end()),
        ..limits.clone()
    }
}

/// Few of the other probes need only one direction, and a program that lacks two directions finds no other escape.
fn straight_escapes(limits: &Limits) -> Vec<SolvedCase> {
    let size = Size { rows: (*limits.rows.end()).min(3), columns: (*limits.columns.end()).min(3) };
    let escape = |(start, door): (Cell, Cell)| {
        let steps = start.manhattan(door);
        let is_straight = start.row == door.row || start.column == door.column;
        let grid = (is_straight && (1..=*limits.steps.end()).contains(&steps))
            .then(|| size.grid_between(start, door, |_| false))??;
        Some(SolvedCase { maze: Maze { grid, steps }, yes: true })
    };
    size.all_cells().flat_map(|start| size.all_cells().map(move |door| (start, door))).filter_map(escape).collect()
}

fn ordinary_cases(limits: &Limits, count: usize, budget: &Budget) -> Vec<SolvedCase> {
    let Ok(mut generator) = Generator::new(0, limits, budget) else { return Vec::new() };
    std::iter::from_fn(|| generator.ordinary()).take(count).collect()
}

/// Two inputs of NO cases, smallest first. With no earlier YES or larger grid, stale state cannot cause a wrong answer.
fn no_cases_by_size(cases: &[SolvedCase]) -> [Vec<SolvedCase>; 2] {
    let mut growing: Vec<SolvedCase> = cases.iter().filter(|case| !case.yes).cloned().collect();
    growing.retain(|case| case.maze.grid.rows().abs_diff(case.maze.grid.columns()) <= 1);
    growing.sort_by_key(|case| (Size::of(&case.maze).cells(), !passes_prunes(&case.maze)));
    let (wide, not_wide) = growing.into_iter().partition(|case| case.maze.grid.rows() < case.maze.grid.columns());
    [wide, not_wide]
}

fn with_walls_around(maze: &Maze, limits: &Limits) -> Option<Maze> {
    let size = Size { rows: maze.grid.rows() + 2, columns: maze.grid.columns() + 2 };
    let grid = size.grid(|cell| maze.grid.tile(Cell::new(cell.row.wrapping_sub(1), cell.column.wrapping_sub(1))))?;
    (size.rows <= *limits.rows.end() && size.columns <= *limits.columns.end())
        .then_some(Maze { grid, steps: maze.steps })
}

/// `None` if no open cell is off the path.
fn with_only_its_path(maze: &Maze, budget: &Budget) -> Option<Maze> {
    let Verdict::Yes(path) = solve(maze, budget) else { return None };
    let grid =
        Size::of(maze).grid(|cell| if path.cells().contains(&cell) { maze.grid.tile(cell) } else { Tile::Wall })?;
    (grid != maze.grid).then_some(Maze { grid, steps: maze.steps })
}
