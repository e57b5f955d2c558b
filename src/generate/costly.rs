//! The cases that time out slow solutions, and how many of them a file has room for.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::generator::Generator;
use crate::audit::FileCase;
use crate::audit::limits::is_within_hdu_size;
use crate::audit::slow::guessing::HARD_CELLS;
use crate::audit::slow::{self, Cost, SlowSolution, Trap, is_cheap};
use crate::budget::Budget;
use crate::maze::{Limits, Maze, SolvedCase};

/// Drafts come in batches. Those of wrong turns are smaller, because each is counted in all 24 orders of directions.
const BATCH: usize = 400;
const WRONG_TURN_BATCH: usize = 120;
/// More batches are made only while they can still add up to enough.
const MAX_BATCHES: usize = 20;
/// Drafting ends after this much of the generator's work, which only a huge room or a hard one takes.
const MAX_WORK: u64 = 2_000_000;
/// Limits that need more cases than this for one solution are too narrow to time it out.
const MAX_CASES: usize = 1_000;
/// Three for each first direction. More are not needed, because the hidden NO cases time out the same search.
const MAX_WRONG_TURNS: usize = 12;
/// A YES with many paths must cost a search that exits early no more than this, even in its unluckiest order.
const FIRST_PATH_COST: u64 = 200_000;

/// Costly cases leave at least this many for the logic mistakes: the fewest that catch them all.
const MIN_LOGIC_CASES: usize = 6;
/// After the [`FIRST_COSTLY_CASES`], this many slots are kept for cases against the logic mistakes.
const GOOD_LOGIC_CASES: usize = 40;
/// This many time out a search without any prune on the judge's largest grid.
const FIRST_COSTLY_CASES: usize = 10;
/// Beyond the judge's size, at least one case in this many may be costly, because guessing works well there.
const COSTLY_EVERY: usize = 3;
/// A file with no room to time a solution out still has this many of its cases, for a judge with a tighter limit.
const SPARE_TRAP_CASES: usize = 2;
/// Cases that fall short of the full margin are still worth their place at this share of the time limit, in percent.
const MIN_USEFUL_PERCENT: u64 = 130;
/// A search that guesses may search for longer than the audit thinks, so `gen` aims at this many times as much.
const GUESSER_MARGIN: u64 = 2;
/// The wrong turns for such a search are drafted this many at a time.
const GUESSER_BATCH: usize = 30;
/// `hard` keeps the costliest of this many drafts for each case, but makes no more than the most in all.
const HARD_DRAFTS_PER_CASE: usize = 30;
const MAX_HARD_DRAFTS: usize = 30_000;
/// Every 5th hard case is a YES, so that a program that always says NO fails.
const HARD_YES_EVERY: usize = 5;

#[derive(Clone)]
struct CostedCase {
    case: SolvedCase,
    cost: Cost,
    is_rough: bool,
}

/// The fewest cases of one kind that were found to time out one solution, or else the costliest few.
struct TrapCases {
    solution: &'static SlowSolution,
    trap: Trap,
    cases: Vec<CostedCase>,
    is_enough: bool,
}

/// All the costly cases that a file within some limits should have.
pub struct CostlyCases {
    /// The most useful first.
    traps: Vec<TrapCases>,
    visits_in_time_limit: u64,
    visits_to_time_out: u64,
}

impl CostlyCases {
    /// The `hard` cases are tried first against the textbook search, since one case that does two jobs saves a place.
    pub fn find(generator: &mut Generator, hard: &[SolvedCase], limits: &Limits) -> Self {
        let visits_to_time_out = slow::visits_to_time_out(limits);
        let mut traps = Vec::new();
        for solution in SlowSolution::unwanted(limits) {
            for &trap in solution.traps {
                let mut drafts = Drafts::new(solution, trap, visits_to_time_out);
                if solution == SlowSolution::textbook() {
                    drafts.start_with(hard.iter().filter(|case| case.yes == (trap == Trap::WrongTurn)));
                }
                traps.push(drafts.fewest_that_catch(generator));
            }
        }
        // What times out the textbook search times out the others too.
        traps.sort_by_key(|trap| trap.solution != SlowSolution::textbook());
        Self { traps, visits_in_time_limit: slow::visits_in_time_limit(limits), visits_to_time_out }
    }

    /// The cases for a set of `total`, in groups that must each stay in one file of `per_file`.
    pub fn choose(&self, total: usize, per_file: usize, limits: &Limits) -> Vec<Vec<SolvedCase>> {
        let mut slots = costly_slots(total, limits);
        let mut groups: Vec<Vec<CostedCase>> = Vec::new();
        let mut unmet = Vec::new();
        for trap in &self.traps {
            let group_size = if self.each_is_enough(trap) { 1 } else { trap.cases.len() };
            if trap.is_enough && trap.cases.len() <= slots && group_size <= per_file {
                slots -= trap.cases.len();
                groups.extend(trap.cases.chunks(group_size).map(Vec::from));
            } else {
                unmet.push(trap);
            }
        }
        let spare = if total >= GOOD_LOGIC_CASES { SPARE_TRAP_CASES } else { 0 };
        let mut rest: Vec<CostedCase> = unmet.iter().flat_map(|trap| trap.cases.iter().take(spare)).cloned().collect();
        rest.truncate(slots);
        if !groups.iter().any(|group| self.stops_unpruned_search(group)) {
            let more = unmet.iter().flat_map(|trap| trap.cases.iter().skip(spare));
            rest = self.against_unpruned_search(rest, more, slots.min(per_file));
        }
        groups.extend(rest.chunks(per_file.max(1)).map(Vec::from));
        groups.into_iter().map(|group| group.into_iter().map(|costed| costed.case).collect()).collect()
    }

    /// The `chosen` cases and the costliest of `more`, if up to `slots` in all can time out a search with no prune.
    fn against_unpruned_search<'a>(
        &self,
        chosen: Vec<CostedCase>,
        more: impl Iterator<Item = &'a CostedCase>,
        slots: usize,
    ) -> Vec<CostedCase> {
        let mut more: Vec<&CostedCase> = more.filter(|costed| !costed.case.yes).collect();
        more.sort_by_key(|costed| Reverse(costed.cost.least()));
        let mut cases = chosen.clone();
        for costed in more {
            if cases.len() < slots && unpruned_cost(&cases) < self.visits_to_time_out {
                cases.push(costed.clone());
            }
        }
        if self.stops_unpruned_search(&cases) { cases } else { chosen }
    }

    fn stops_unpruned_search(&self, cases: &[CostedCase]) -> bool {
        unpruned_cost(cases) >= self.visits_in_time_limit / 100 * MIN_USEFUL_PERCENT
    }

    /// Whether the cases can go to different files, because each alone times out some orders of directions.
    fn each_is_enough(&self, trap: &TrapCases) -> bool {
        trap.cases.iter().all(|costed| costed.cost.most() >= self.visits_to_time_out)
    }

    /// Whether some number of cases in one file can time this solution out.
    pub fn can_catch(&self, solution: &SlowSolution) -> bool {
        self.traps.iter().any(|trap| trap.solution == solution && trap.is_enough)
    }

    /// Whether there are YES cases that time out every order of directions, and the runs lack some of them.
    pub fn has_unused_slow_yes(&self, runs: &[&[SolvedCase]]) -> bool {
        let turns = self.traps.iter().filter(|found| found.trap == Trap::WrongTurn && found.is_enough);
        turns.flat_map(|found| &found.cases).any(|costed| runs.iter().all(|run| !run.contains(&costed.case)))
    }

    /// The count that has room for every trap that the limits allow, and for this many other costly cases.
    pub fn count_needed(&self, others: usize, limits: &Limits) -> usize {
        let traps = self.traps.iter().filter(|trap| trap.is_enough);
        let cases = others + traps.map(|trap| trap.cases.len()).sum::<usize>();
        let most = cases + GOOD_LOGIC_CASES;
        (cases..most).find(|&total| costly_slots(total, limits) >= cases).unwrap_or(most)
    }

    /// The smallest count at which each trap fits into a file of its own.
    pub fn per_file_needed(&self) -> usize {
        let whole = self.traps.iter().filter(|trap| trap.is_enough && !self.each_is_enough(trap));
        whole.map(|trap| trap.cases.len()).max().unwrap_or(1)
    }
}

/// How many of `total` cases may be costly ones.
pub fn costly_slots(total: usize, limits: &Limits) -> usize {
    let first = total.saturating_sub(MIN_LOGIC_CASES).min(FIRST_COSTLY_CASES);
    let share = if is_within_hdu_size(limits) { 0 } else { total / COSTLY_EVERY };
    first.max(share).max(total.saturating_sub(GOOD_LOGIC_CASES))
}

/// A search with no prune exhausts every NO, whatever settles it.
fn unpruned_cost(cases: &[CostedCase]) -> u64 {
    cases.iter().filter(|costed| !costed.case.yes).map(|costed| costed.cost.least()).sum()
}

/// For each slow solution that the limits can time out, an input that does. A search that has the one prune which the
/// solution lacks answers it at once, so the first input on which a program is late names what it lacks.
pub fn slow_files(limits: &Limits, budget: &Budget) -> Vec<(&'static SlowSolution, Vec<SolvedCase>)> {
    let Ok(mut generator) = Generator::new(0, limits, budget) else { return Vec::new() };
    let mut files = Vec::new();
    for solution in SlowSolution::unwanted(limits) {
        let Some(&trap) = solution.traps.first() else { continue };
        let drafts = Drafts::new(solution, trap, slow::visits_to_time_out(limits));
        let found = drafts.fewest_that_catch(&mut generator);
        if found.is_enough && (found.cases.len() == 1 || !limits.one_case) {
            files.push((solution, found.cases.into_iter().map(|costed| costed.case).collect()));
        }
    }
    files
}

/// Up to `count` of the costliest cases that can be found for the textbook search.
pub fn hardest(generator: &mut Generator, count: usize, limits: &Limits) -> Vec<SolvedCase> {
    let costliest = |generator: &mut Generator, trap: Trap, wanted: usize, drafts_per_case: usize| {
        let mut drafts = Drafts::new(SlowSolution::textbook(), trap, slow::visits_to_time_out(limits));
        let attempts = (wanted * drafts_per_case).clamp(drafts.batch(), MAX_HARD_DRAFTS);
        drafts.add(generator, attempts, wanted);
        drafts.cases.sort_by_key(|costed| Reverse(costed.cost.sum()));
        drafts.cases.into_iter().take(wanted).map(|costed| costed.case).collect::<Vec<SolvedCase>>()
    };
    let mut cases =
        costliest(generator, Trap::WrongTurn, count / HARD_YES_EVERY, HARD_DRAFTS_PER_CASE / HARD_YES_EVERY);
    cases.extend(costliest(generator, Trap::HiddenNo, count - cases.len(), HARD_DRAFTS_PER_CASE));
    cases
}

/// The NO that costs the textbook search most, below `max_cells`.
pub fn costliest_no(generator: &mut Generator, max_cells: u64) -> Option<SolvedCase> {
    let mut drafts = Drafts::new(SlowSolution::textbook(), Trap::HiddenNo, max_cells);
    drafts.add(generator, BATCH, usize::MAX);
    drafts.cases.retain(|costed| costed.cost.most() < max_cells);
    drafts.cases.into_iter().max_by_key(|costed| costed.cost.most()).map(|costed| costed.case)
}

/// A few YES cases. In each order of directions, the textbook search gives up on at least one of them. Each costs less
/// than `max_cells`.
pub fn wrong_turns_for_guessers(generator: &mut Generator, max_cells: u64) -> Vec<SolvedCase> {
    let mut drafts = Drafts::new(SlowSolution::textbook(), Trap::WrongTurn, max_cells);
    let mut chosen: Vec<SolvedCase> = Vec::new();
    let mut orders_left = Cost::ALL_ORDERS;
    for batch in 0..MAX_BATCHES {
        drafts.add(generator, GUESSER_BATCH, usize::MAX);
        drafts.cases.retain(|costed| costed.cost.most() < max_cells);
        let cells = if batch < MAX_BATCHES / 2 { GUESSER_MARGIN * HARD_CELLS } else { HARD_CELLS };
        // A case that misleads a quarter of the orders is a good one: all that begin with one direction.
        let worthwhile = |orders_left: u128| orders_left.count_ones().min(Cost::ORDERS as u32 / 4);
        let gain = |costed: &CostedCase, left: u128| (costed.cost.orders_that_reach(cells) & left).count_ones();
        while orders_left != 0
            && let Some(best) = drafts.cases.iter().max_by_key(|costed| gain(costed, orders_left))
            && gain(best, orders_left) >= if cells == HARD_CELLS { 1 } else { worthwhile(orders_left) }
        {
            orders_left &= !best.cost.orders_that_reach(cells);
            chosen.push(best.case.clone());
        }
        if orders_left == 0 {
            break;
        }
    }
    chosen
}

/// Different cases of one kind, each with what it costs one solution.
struct Drafts {
    solution: &'static SlowSolution,
    trap: Trap,
    visits_to_time_out: u64,
    cases: Vec<CostedCase>,
    seen: FxHashSet<Maze>,
}

impl Drafts {
    fn new(solution: &'static SlowSolution, trap: Trap, visits_to_time_out: u64) -> Self {
        Self { solution, trap, visits_to_time_out, cases: Vec::new(), seen: FxHashSet::default() }
    }

    fn batch(&self) -> usize {
        if self.trap == Trap::WrongTurn { WRONG_TURN_BATCH } else { BATCH }
    }

    /// Takes in those of the cases that time the solution out in some order. They are chosen before any draft.
    fn start_with<'a>(&mut self, cases: impl Iterator<Item = &'a SolvedCase>) {
        let mut orders_left = Cost::ALL_ORDERS;
        for case in cases {
            let cost = self.solution.rough_cost(&FileCase::from(case), self.visits_to_time_out);
            let orders = cost.orders_that_reach(self.visits_to_time_out);
            if orders & orders_left != 0 {
                self.seen.insert(case.maze.clone());
                self.cases.push(CostedCase { case: case.clone(), cost, is_rough: true });
            }
            orders_left &= !orders;
            if orders_left == 0 {
                return;
            }
        }
    }

    /// Stops sooner once it has `wanted` cases that each time the solution out, since none could do better.
    fn add(&mut self, generator: &mut Generator, attempts: usize, wanted: usize) {
        let max_work = generator.work() + MAX_WORK * attempts.div_ceil(BATCH) as u64;
        let mut good_enough = 0;
        for _ in 0..attempts {
            if good_enough >= wanted || generator.work() > max_work || generator.is_stopped() {
                return;
            }
            let Some(case) = generator.draft_trap(self.trap) else { continue };
            if !self.seen.insert(case.maze.clone()) {
                continue;
            }
            let cost = self.solution.rough_cost(&FileCase::from(&case), self.visits_to_time_out);
            if cost.most() >= self.visits_to_time_out {
                if !self.is_fast_for_other_searches(&case) {
                    continue;
                }
                good_enough += 1;
            }
            self.cases.push(CostedCase { case, cost, is_rough: true });
        }
    }

    /// Whether the case is easy for the searches that it is not meant for.
    fn is_fast_for_other_searches(&self, case: &SolvedCase) -> bool {
        self.trap != Trap::ManyPaths || is_cheap(&case.maze, case.yes, FIRST_PATH_COST)
    }

    fn fewest_that_catch(mut self, generator: &mut Generator) -> TrapCases {
        // A wrong turn catches only the orders that begin with it, so it takes several to have one for each direction.
        let wanted = if self.trap == Trap::WrongTurn { MAX_WRONG_TURNS } else { 1 };
        let max_cases = if self.trap == Trap::WrongTurn { MAX_WRONG_TURNS } else { MAX_CASES };
        let mut chosen: Vec<CostedCase> = Vec::new();
        let mut total = Cost::ZERO;
        for _ in 0..MAX_BATCHES {
            let before = total;
            let has_only_given_cases = chosen.is_empty() && !self.cases.is_empty();
            if !has_only_given_cases {
                self.add(generator, self.batch(), wanted);
            }
            while total.least() < self.visits_to_time_out
                && chosen.len() < max_cases
                && let Some(next) = self.take_best(&total)
            {
                total = total.plus(&next.cost, self.visits_to_time_out);
                chosen.push(next);
            }
            let is_hopeless =
                total.sum() - before.sum() < self.visits_to_time_out / MAX_BATCHES as u64 * Cost::ORDERS as u64;
            if total.least() >= self.visits_to_time_out || chosen.len() == max_cases || is_hopeless {
                break;
            }
        }
        TrapCases {
            solution: self.solution,
            trap: self.trap,
            cases: chosen,
            is_enough: total.least() >= self.visits_to_time_out,
        }
    }

    /// The case that adds most to `total` and is still fast for the other searches. `None` if it adds too little.
    fn take_best(&mut self, total: &Cost) -> Option<CostedCase> {
        let gain = |costed: &CostedCase| total.plus(&costed.cost, self.visits_to_time_out).sum() - total.sum();
        loop {
            let (index, best) =
                self.cases.iter().enumerate().max_by_key(|(_, costed)| (gain(costed), costed.cost.sum()))?;
            if gain(best) == 0 || best.cost.most() < self.visits_to_time_out / MAX_CASES as u64 {
                return None;
            }
            let mut best = self.cases.swap_remove(index);
            // The best of many rough figures is likely to be too high, so it is estimated more exactly and compared
            // again.
            if best.is_rough && self.trap != Trap::WrongTurn {
                best.cost = self.solution.cost(&FileCase::from(&best.case), self.visits_to_time_out);
                self.cases.push(CostedCase { is_rough: false, ..best });
            } else if self.is_fast_for_other_searches(&best.case) {
                return Some(best);
            }
        }
    }
}
