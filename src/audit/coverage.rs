//! Which logic mistakes a file catches.

use fixedbitset::FixedBitSet;

use super::case::FileCase;
use super::limits::{self, LimitEnd};
use super::memo::{ContextDigest, Memo, RoundResult};
use super::mistakes::Mistake;
use super::stale_state::{CaseContext, StaleState};
use super::variants::Variants;
use crate::budget::{Budget, Stopped, WorkMeter};
use crate::maze::Limits;

/// The work for one mistake on one case in each round. It grows, so that costly cases cannot use up the time of cheap
/// ones.
const ROUND_WORK: [u64; 3] = [20_000, 500_000, 30_000_000];
/// On a larger grid than this, a model ends after a few passes over the cells or not at all, so it gets no more.
const LARGE_GRID_CELLS: u64 = 50_000;
const PASSES_OVER_LARGE_GRID: u64 = 12;
/// This round is only for the mistakes that nothing has caught by then.
const LAST_ROUND: u8 = 2;
/// It is for this many cases at most, or a file of hard ones would take minutes.
const LAST_ROUND_CASES: usize = 8;
/// Each audit reads the whole file before it examines anything. It then does this much work for each case even past
/// its deadline, so that audits which are repeated always come to an end, and do not spend all their time reading.
const MIN_WORK_PER_CASE: u64 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// Every variant fails some case.
    Caught,
    Missed,
    /// Not caught, but some case was too costly to examine or has no answer.
    Undecided,
    /// Not caught, and the limits allow no case that could.
    Harmless,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Audit {
    /// In the order of [`Mistake::all`].
    results: Vec<MistakeResult>,
    /// The ends of the limits that no case reaches.
    pub unreached: Vec<LimitEnd>,
    /// False if the budget ran out. Another audit with the same memo goes on from there, and always gets further.
    pub is_finished: bool,
}

/// What a file does to one mistake.
#[derive(Clone, Debug, PartialEq)]
struct MistakeResult {
    mistake: &'static Mistake,
    /// The variants that no case is known to fail.
    survivors: Variants,
    /// The cases that every variant fails.
    catching_cases: FixedBitSet,
    /// A case that might catch it was not fully examined. False once it is caught.
    has_undecided_case: bool,
    can_be_caught: bool,
}

/// A case that has an answer, and so can be examined.
struct AnsweredCase<'a> {
    /// Its place in the file.
    index: usize,
    context: CaseContext<'a>,
    digest: ContextDigest,
}

/// Audits the valid cases of a file, in their order. Given the time to finish, the result is the same on any machine.
pub fn audit(file: &[FileCase], limits: &Limits, memo: &mut Memo, budget: &Budget) -> Audit {
    let answered_cases = answered_cases(file, limits);
    memo.trim_to(answered_cases.iter().map(|case| case.digest));
    let is_finished = examine(&answered_cases, memo, budget).is_ok();

    let initial_result = |mistake: &'static Mistake| MistakeResult {
        mistake,
        survivors: Variants::All,
        catching_cases: FixedBitSet::with_capacity(file.len()),
        has_undecided_case: answered_cases.len() < file.len(),
        can_be_caught: mistake.can_be_caught(limits),
    };
    let mut results: Vec<MistakeResult> = Mistake::all().iter().map(initial_result).collect();
    for case in &answered_cases {
        let record = memo.record(case.digest);
        for (mistake, result) in results.iter_mut().enumerate() {
            result.add(case.index, record.survivors(mistake));
        }
    }
    Audit { results, unreached: limits::unreached(file, limits), is_finished }
}

fn answered_cases<'a>(file: &'a [FileCase], limits: &Limits) -> Vec<AnsweredCase<'a>> {
    let mut stale = StaleState::new(limits);
    let mut answered_cases = Vec::with_capacity(file.len());
    for (index, case) in file.iter().enumerate() {
        if let Some(yes) = case.yes {
            let context = stale.context(&case.maze, yes);
            answered_cases.push(AnsweredCase { index, digest: ContextDigest::of(&context), context });
        }
        stale.read(&case.maze, case.yes);
    }
    answered_cases
}

/// Runs the rounds that the memo does not have yet.
fn examine(answered_cases: &[AnsweredCase], memo: &mut Memo, budget: &Budget) -> Result<(), Stopped> {
    let mut examiner = Examiner { budget, work_before_deadline: MIN_WORK_PER_CASE * answered_cases.len() as u64 };
    let mut survivors = vec![Variants::All; Mistake::all().len()];
    for round in 0..=LAST_ROUND {
        let mut cases_left = if round == LAST_ROUND { LAST_ROUND_CASES } else { usize::MAX };
        for case in answered_cases {
            let record = memo.record(case.digest);
            let mut is_needed = false;
            for (index, mistake) in Mistake::all().iter().enumerate() {
                let is_caught = survivors[index].is_empty();
                if round == LAST_ROUND && is_caught {
                    continue;
                }
                is_needed |= record.needs(index, round);
                if record.is_due(index, round, !is_caught) {
                    let result = examiner.examine(mistake, &case.context, work_in_round(round, case), is_caught)?;
                    record.finish(index, round, result);
                }
                // What a later round found does not count yet, so that a resumed audit does the same work in the same
                // order.
                if !record.needs(index, round + 1)
                    && let Some(of_case) = record.survivors(index)
                {
                    survivors[index] = survivors[index].intersection(of_case);
                }
            }
            cases_left -= usize::from(is_needed);
            if cases_left == 0 {
                break;
            }
        }
    }
    Ok(())
}

fn work_in_round(round: u8, case: &AnsweredCase) -> u64 {
    let work = ROUND_WORK[usize::from(round)];
    let cells = case.context.maze.grid.tiles().len() as u64;
    if cells > LARGE_GRID_CELLS { work.min(PASSES_OVER_LARGE_GRID * cells) } else { work }
}

struct Examiner<'a> {
    budget: &'a Budget,
    /// The deadline does not count until this is done.
    work_before_deadline: u64,
}

impl Examiner<'_> {
    /// An error if the budget runs out. Once a mistake `is_caught`, it only matters whether this case alone catches it
    /// too. That is far quicker to tell, because the first variant that passes settles it.
    fn examine(
        &mut self,
        mistake: &Mistake,
        context: &CaseContext,
        work: u64,
        is_caught: bool,
    ) -> Result<RoundResult, Stopped> {
        let budget = if self.work_before_deadline > 0 { &self.budget.without_deadline() } else { self.budget };
        if budget.is_spent() {
            return Err(Stopped);
        }
        let mut meter = WorkMeter::with_allowance(budget, work);
        let result = if is_caught {
            let all_fail = mistake.fails(context, &Variants::All, &mut meter);
            all_fail.map(|all| if all { RoundResult::Survivors(Variants::None) } else { RoundResult::HasSurvivor })
        } else {
            mistake.survivors(context, &mut meter).map(RoundResult::Survivors)
        };
        let work_done = if result.is_ok() { meter.used().max(1) } else { work };
        self.work_before_deadline = self.work_before_deadline.saturating_sub(work_done);
        result.or_else(|Stopped| if budget.is_spent() { Err(Stopped) } else { Ok(RoundResult::Undecided) })
    }
}

impl MistakeResult {
    /// Takes in the variants that get one case right, if they are known.
    fn add(&mut self, case: usize, survivors: Option<&Variants>) {
        match survivors {
            None => self.has_undecided_case = true,
            Some(Variants::All) => {}
            Some(survivors) => {
                self.catching_cases.set(case, survivors.is_empty());
                self.survivors = self.survivors.intersection(survivors);
            }
        }
        self.has_undecided_case &= !self.survivors.is_empty();
    }

    fn coverage(&self) -> Coverage {
        if self.survivors.is_empty() {
            Coverage::Caught
        } else if !self.can_be_caught {
            Coverage::Harmless
        } else if self.has_undecided_case {
            Coverage::Undecided
        } else {
            Coverage::Missed
        }
    }
}

impl Audit {
    /// The audits of a set's files as one. Each file is a run of its own, so nothing stale carries over. It knows no
    /// single case, and a limit is unreached only if it is so in every file.
    pub fn combine<'a>(audits: impl IntoIterator<Item = &'a Self>) -> Self {
        let audits: Vec<&Self> = audits.into_iter().collect();
        let combined = |(index, mistake): (usize, &'static Mistake)| {
            let results = || audits.iter().map(|audit| &audit.results[index]);
            MistakeResult {
                mistake,
                survivors: results().fold(Variants::All, |so_far, result| so_far.intersection(&result.survivors)),
                catching_cases: FixedBitSet::new(),
                has_undecided_case: results().any(|result| result.has_undecided_case),
                can_be_caught: audits.is_empty() || results().any(|result| result.can_be_caught),
            }
        };
        let mut unreached = audits.first().map(|first| first.unreached.clone()).unwrap_or_default();
        unreached.retain(|end| audits.iter().all(|audit| audit.unreached.contains(end)));
        Self {
            results: Mistake::all().iter().enumerate().map(combined).collect(),
            unreached,
            is_finished: audits.iter().all(|audit| audit.is_finished),
        }
    }

    /// Every mistake, in the order of [`Mistake::all`].
    pub fn statuses(&self) -> impl Iterator<Item = (&'static Mistake, Coverage)> {
        self.results.iter().map(|result| (result.mistake, result.coverage()))
    }

    pub fn with_status(&self, wanted: Coverage) -> impl Iterator<Item = &'static Mistake> {
        self.mistakes_where(move |result| result.coverage() == wanted)
    }

    /// The missed and the undecided: those that may pass.
    pub fn uncaught(&self) -> impl Iterator<Item = &'static Mistake> {
        self.mistakes_where(|result| matches!(result.coverage(), Coverage::Missed | Coverage::Undecided))
    }

    /// What the case at this index catches by itself, or for a stale mistake after the cases before it.
    pub fn caught_by(&self, case: usize) -> impl Iterator<Item = &'static Mistake> {
        self.mistakes_where(move |result| result.catching_cases.contains(case))
    }

    /// The variants of a mistake that are left to catch.
    pub fn survivors(&self, mistake: &Mistake) -> Variants {
        let result = self.results.iter().find(|result| result.mistake == mistake);
        result.map_or(Variants::None, |result| result.survivors.clone())
    }

    fn mistakes_where(&self, holds: impl Fn(&MistakeResult) -> bool) -> impl Iterator<Item = &'static Mistake> {
        self.results.iter().filter(move |result| holds(result)).map(|result| result.mistake)
    }
}

#[cfg(test)]
mod tests;
