//! Which logic mistakes a file catches.

use super::FileCase;
use super::limits::{self, Bound};
use super::memo::{Key, Memo, MistakeSet};
use super::mistakes::{CaseContext, Mistake, StaleState, Variants};
use crate::maze::Limits;
use crate::solve::Budget;

/// The work for one mistake on one case, in rounds, so that costly cases cannot starve cheap ones.
const ROUNDS: [u32; 2] = [20_000, 500_000];
/// A last round, only for the mistakes that nothing has caught by then.
const LAST_ROUND: u32 = 30_000_000;
/// It is for this many cases at most, or a file of hard ones would take minutes.
const LAST_ROUND_CASES: usize = 8;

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
    statuses: Vec<Coverage>,
    /// For each mistake, the variants that no case is known to fail.
    survivors: Vec<Variants>,
    /// For each case, what it catches.
    catches: Vec<MistakeSet>,
    /// The mistakes that exactly one case catches.
    caught_once: MistakeSet,
    /// The smallest and largest N, M and T that no case has.
    pub unreached: Vec<Bound>,
    /// False if the budget ran out. Another audit with the same memo goes on from there.
    pub is_finished: bool,
}

/// Audits the valid cases of a file, in their order. Given the time to finish, the result is the same on any machine.
pub fn audit(file: &[FileCase], limits: &Limits, memo: &mut Memo, budget: &Budget) -> Audit {
    let mut leftovers = StaleState::new(limits);
    let mut scenes: Vec<Option<(Key, CaseContext)>> = Vec::with_capacity(file.len());
    for entry in file {
        scenes.push(entry.yes.map(|yes| leftovers.scene(&entry.maze, yes)).map(|scene| (Key::of(&scene), scene)));
        leftovers.read(&entry.maze, entry.yes);
    }
    let keys: Vec<Option<Key>> = scenes.iter().map(|scene| scene.as_ref().map(|(key, _)| *key)).collect();
    memo.trim_to(&keys);

    let mut is_finished = true;
    let mut caught: MistakeSet = 0;
    'rounds: for work in ROUNDS.into_iter().chain([LAST_ROUND]) {
        let mut turns = if work == LAST_ROUND { LAST_ROUND_CASES } else { usize::MAX };
        for (key, scene) in scenes.iter().flatten() {
            let findings = memo.findings(*key);
            let wanted = if work == LAST_ROUND { !caught } else { MistakeSet::MAX };
            if findings.undecided & wanted != 0 && turns > 0 {
                turns -= 1;
                findings.examine(scene, wanted, work, budget);
                if budget.is_spent() {
                    is_finished = false;
                    break 'rounds;
                }
            }
            caught |= findings.caught;
        }
    }
    Audit { unreached: limits::unreached(file, limits), is_finished, ..Audit::sum(&keys, limits, memo) }
}

impl Audit {
    fn sum(keys: &[Option<Key>], limits: &Limits, memo: &mut Memo) -> Self {
        let mut survivors = vec![Variants::ALL; Mistake::all().len()];
        let mut catches: Vec<MistakeSet> = vec![0; keys.len()];
        let (mut once, mut twice, mut undecided): (MistakeSet, MistakeSet, MistakeSet) = (0, 0, 0);
        for (key, catches) in keys.iter().zip(&mut catches) {
            let Some(findings) = key.map(|key| memo.findings(key)) else {
                undecided = MistakeSet::MAX;
                continue;
            };
            for &(index, variants) in &findings.partly {
                survivors[index] = survivors[index].intersection(variants);
            }
            *catches = findings.caught;
            twice |= once & findings.caught;
            once |= findings.caught;
            undecided |= findings.undecided;
        }
        let status = |(index, mistake): (usize, &Mistake)| match 1 << index {
            bit if once & bit != 0 || survivors[index] == Variants::NONE => Coverage::Caught,
            _ if !mistake.can_show(limits) => Coverage::Harmless,
            bit if undecided & bit != 0 => Coverage::Undecided,
            _ => Coverage::Missed,
        };
        let statuses = Mistake::all().iter().enumerate().map(status).collect();
        let caught_once = once & !twice & !undecided;
        Self { statuses, survivors, catches, caught_once, unreached: Vec::new(), is_finished: true }
    }

    /// Every mistake, in the order of [`Mistake::all`].
    pub fn statuses(&self) -> impl Iterator<Item = (&'static Mistake, Coverage)> {
        Mistake::all().iter().zip(self.statuses.iter().copied())
    }

    pub fn with_status(&self, wanted: Coverage) -> impl Iterator<Item = &'static Mistake> {
        self.statuses().filter(move |&(_, status)| status == wanted).map(|(mistake, _)| mistake)
    }

    /// The missed and the undecided: those that may slip through.
    pub fn uncaught(&self) -> impl Iterator<Item = &'static Mistake> {
        let slips = |status: Coverage| matches!(status, Coverage::Missed | Coverage::Undecided);
        self.statuses().filter(move |&(_, status)| slips(status)).map(|(mistake, _)| mistake)
    }

    /// What the case at this index catches by itself, or for a stale mistake after the cases before it.
    pub fn caught_by(&self, case: usize) -> impl Iterator<Item = &'static Mistake> {
        members(self.catches.get(case).copied().unwrap_or(0))
    }

    /// Those of [`Self::caught_by`] that provably no other case catches.
    pub fn caught_only_by(&self, case: usize) -> impl Iterator<Item = &'static Mistake> {
        members(self.catches.get(case).map_or(0, |catches| catches & self.caught_once))
    }

    /// The variants of a mistake that are left to catch.
    pub fn survivors(&self, wanted: &Mistake) -> Variants {
        let mut all = self.statuses().zip(&self.survivors);
        let left = all.find(|((mistake, status), _)| *mistake == wanted && *status != Coverage::Caught);
        left.map_or(Variants::NONE, |(_, &survivors)| survivors)
    }
}

fn members(set: MistakeSet) -> impl Iterator<Item = &'static Mistake> {
    Mistake::all().iter().enumerate().filter(move |(index, _)| set >> index & 1 == 1).map(|(_, mistake)| mistake)
}

#[cfg(test)]
mod tests;
