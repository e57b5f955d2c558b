//! What is known of each case, kept from one audit to the next.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet};

use super::mistakes::Mistake;
use super::stale_state::CaseContext;
use super::variants::Variants;

/// Cases kept beyond those of the file, so that undoing an edit costs nothing.
pub(super) const SPARE_CASES: usize = 256;

/// One for each document. It holds some 100 bytes for each case of the file last audited, and no grids.
#[derive(Debug, Default)]
pub struct Memo(FxHashMap<ContextDigest, CaseRecord>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ContextDigest(u64);

impl ContextDigest {
    pub fn of(context: &CaseContext) -> Self {
        // SipHash, because a weaker hash could confuse two cases.
        let mut hasher = DefaultHasher::new();
        context.hash(&mut hasher);
        Self(hasher.finish())
    }
}

impl Memo {
    pub(super) fn record(&mut self, digest: ContextDigest) -> &mut CaseRecord {
        self.0.entry(digest).or_insert_with(CaseRecord::new)
    }

    /// Forgets the other cases, if there are too many of them.
    pub(super) fn trim_to(&mut self, digests: impl ExactSizeIterator<Item = ContextDigest>) {
        if self.0.len() > digests.len() + SPARE_CASES {
            let wanted: FxHashSet<ContextDigest> = digests.collect();
            self.0.retain(|digest, _| wanted.contains(digest));
            self.0.shrink_to_fit();
        }
    }

    #[cfg(test)]
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }
}

/// What one case does to each mistake. A mistake is named by its place in [`Mistake::all`].
#[derive(Debug)]
pub(super) struct CaseRecord {
    examinations: Box<[Examination]>,
    /// The survivors of each mistake whose effect is [`Effect::FailsSome`].
    survivors: Vec<(usize, Variants)>,
}

#[derive(Clone, Copy, Debug)]
struct Examination {
    /// How many rounds of the audit it has taken so far.
    rounds: u8,
    effect: Option<Effect>,
}

/// Which of a mistake's variants get the case wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Effect {
    FailsAll,
    FailsSome,
    Passes,
    /// At least one variant gets it right, and the others were not tried.
    NotAllFail,
}

/// What one round found out about one mistake on one case.
pub(super) enum RoundResult {
    Undecided,
    Survivors(Variants),
    /// All that is known is that there is one.
    HasSurvivor,
}

impl CaseRecord {
    fn new() -> Self {
        let examinations = vec![Examination { rounds: 0, effect: None }; Mistake::all().len()];
        Self { examinations: examinations.into(), survivors: Vec::new() }
    }

    /// Whether the rounds before this one left the mistake undecided.
    pub fn needs(&self, mistake: usize, round: u8) -> bool {
        let Examination { rounds, effect } = self.examinations[mistake];
        effect.is_none() || rounds > round
    }

    /// Whether the mistake is undecided and has not had this round yet, or this round found out less than is wanted now.
    pub fn is_due(&self, mistake: usize, round: u8, wants_survivors: bool) -> bool {
        match self.examinations[mistake] {
            Examination { rounds, effect: None } => rounds <= round,
            Examination { rounds, effect } => {
                wants_survivors && effect == Some(Effect::NotAllFail) && rounds == round + 1
            }
        }
    }

    pub fn finish(&mut self, mistake: usize, round: u8, result: RoundResult) {
        let effect = match result {
            RoundResult::Undecided => None,
            RoundResult::HasSurvivor => Some(Effect::NotAllFail),
            RoundResult::Survivors(Variants::None) => Some(Effect::FailsAll),
            RoundResult::Survivors(Variants::All) => Some(Effect::Passes),
            RoundResult::Survivors(some) => {
                self.survivors.reserve_exact(1);
                self.survivors.push((mistake, some));
                Some(Effect::FailsSome)
            }
        };
        self.examinations[mistake] = Examination { rounds: round + 1, effect };
    }

    /// The variants that get the case right, if they are known.
    pub fn survivors(&self, mistake: usize) -> Option<&Variants> {
        match self.examinations[mistake].effect? {
            Effect::FailsAll => Some(&Variants::None),
            Effect::Passes => Some(&Variants::All),
            Effect::FailsSome => self.survivors.iter().find(|(owner, _)| *owner == mistake).map(|(_, some)| some),
            Effect::NotAllFail => None,
        }
    }
}
