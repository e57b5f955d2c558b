//! Counts work, so that a search looks at the clock rarely and takes the same turns on every machine.

use super::Budget;

/// Units of work between two looks at the budget. A unit is about one visit to a cell: a few nanoseconds.
const STRIDE: u64 = 1 << 15;

/// The most bytes of routes that a search may keep. Among corridors, each length can need a route of its own.
const MAX_KEPT: usize = 64 << 20;

/// The work was cut short: by a cancel, by the deadline, for lack of memory, or at the end of its allowance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

pub struct Meter<'a> {
    budget: &'a Budget,
    used: u64,
    next_look: u64,
    /// Only a cancel counts until this much work is done.
    grace: u64,
    limit: u64,
    kept: usize,
    is_spent: bool,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self::with_grace(budget, STRIDE)
    }

    /// A meter that only a cancel stops during its first `grace` units.
    pub fn with_grace(budget: &'a Budget, grace: u64) -> Self {
        Self { budget, used: 0, next_look: STRIDE, grace, limit: u64::MAX, kept: 0, is_spent: false }
    }

    /// A meter for passes of linear cost that are worth finishing late. Only a cancel stops it.
    pub fn untimed(&self) -> Self {
        Self::with_grace(self.budget, u64::MAX)
    }

    /// Stops the work after `units` more, until this is called again.
    pub fn allow(&mut self, units: u64) {
        self.limit = self.used.saturating_add(units);
        self.next_look = self.next_look.min(self.limit);
    }

    pub fn used(&self) -> u64 {
        self.used
    }

    /// What is left of the allowance.
    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.used)
    }

    /// Whether the budget, and not just an allowance, has been seen to run out.
    pub fn is_spent(&self) -> bool {
        self.is_spent
    }

    #[inline]
    pub fn spend(&mut self, units: usize) -> Result<(), Stopped> {
        self.used += units as u64;
        if self.used < self.next_look { Ok(()) } else { self.look() }
    }

    /// Notes that what a block keeps went from one size to another. Too much in all spends the budget.
    pub fn keep(&mut self, before: usize, after: usize) -> Result<(), Stopped> {
        self.kept = (self.kept + after).saturating_sub(before);
        if self.kept > MAX_KEPT { self.look() } else { Ok(()) }
    }

    #[cold]
    fn look(&mut self) -> Result<(), Stopped> {
        self.is_spent = self.kept > MAX_KEPT
            || if self.used < self.grace {
                self.budget.is_cancelled()
            } else {
                self.used >= self.budget.work || self.budget.is_spent()
            };
        if self.is_spent || self.used >= self.limit {
            return Err(Stopped);
        }
        self.next_look = self.limit.min(self.used + STRIDE);
        Ok(())
    }
}
