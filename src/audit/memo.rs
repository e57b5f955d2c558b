//! What is known of each case, kept from one audit to the next.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet};

use super::meter::Meter;
use super::mistakes::{CaseContext, Mistake, Variants};
use crate::solve::Budget;

/// Cases kept beyond those of the file, so that undoing an edit costs nothing.
const SPARE: usize = 256;

/// One for each document. It holds some 100 bytes for each case of the file last audited, and no grids.
#[derive(Debug, Default)]
pub struct Memo(FxHashMap<Key, Findings>);

/// A digest of a [`CaseContext`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key(u64);

impl Key {
    pub fn of(scene: &CaseContext) -> Self {
        // SipHash, because a weaker hash could confuse two cases.
        let mut hasher = DefaultHasher::new();
        scene.hash(&mut hasher);
        Self(hasher.finish())
    }
}

impl Memo {
    pub(super) fn findings(&mut self, key: Key) -> &mut Findings {
        self.0.entry(key).or_insert_with(Findings::new)
    }

    pub(super) fn trim_to(&mut self, keys: &[Option<Key>]) {
        if self.0.len() > keys.len() + SPARE {
            let keys: FxHashSet<Key> = keys.iter().flatten().copied().collect();
            self.0.retain(|key, _| keys.contains(key));
            self.0.shrink_to_fit();
        }
    }

    #[cfg(test)]
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }
}

/// A set of places in [`Mistake::all`], one bit each.
pub(super) type MistakeSet = u32;

/// What one case does to each mistake.
#[derive(Debug)]
pub(super) struct Findings {
    /// Every variant fails.
    pub caught: MistakeSet,
    pub undecided: MistakeSet,
    /// The survivors, where the case fails some variants but not all.
    pub partly: Box<[(usize, Variants)]>,
    /// The most work that has been tried in vain, and for which mistakes.
    tried: (u32, MistakeSet),
}

impl Findings {
    fn new() -> Self {
        let all = MistakeSet::MAX >> (MistakeSet::BITS as usize - Mistake::all().len());
        Self { caught: 0, undecided: all, partly: Box::default(), tried: (0, 0) }
    }

    /// Gives each of the `wanted` mistakes that is still undecided this much work, unless it has had it before.
    pub fn examine(&mut self, scene: &CaseContext, wanted: MistakeSet, work: u32, budget: &Budget) {
        for (index, mistake) in Mistake::all().iter().enumerate() {
            let bit = 1 << index;
            let was_tried = work < self.tried.0 || (work == self.tried.0 && self.tried.1 & bit != 0);
            if self.undecided & wanted & bit == 0 || was_tried {
                continue;
            }
            match mistake.survivors(scene, &mut Meter::new(work.into(), budget)) {
                Ok(survivors) => self.record(index, survivors),
                Err(_) if budget.is_spent() => return,
                Err(_) if work == self.tried.0 => self.tried.1 |= bit,
                Err(_) => self.tried = (work, bit),
            }
        }
    }

    fn record(&mut self, index: usize, survivors: Variants) {
        self.undecided &= !(1 << index);
        if survivors == Variants::NONE {
            self.caught |= 1 << index;
        } else if survivors != Variants::ALL {
            self.partly = [&self.partly[..], &[(index, survivors)]].concat().into();
        }
    }
}
