//! Counts work, so that a search looks at the clock rarely and gives up at the same point on every machine.

use super::Budget;

/// Units of work between two looks at the budget, since reading the clock costs far more than a unit.
const CHECK_INTERVAL: u64 = 1 << 15;

/// The most bytes of routes that a search may keep. Among corridors, each length can need a route of its own.
const MAX_KEPT_BYTES: usize = 64 << 20;

/// The work was cut short: by a cancel, by the deadline, for lack of memory, or at the end of its allowance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// A unit of work is about one visit to a cell: a few nanoseconds.
pub struct WorkMeter<'a> {
    budget: &'a Budget,
    used: u64,
    next_check: u64,
    /// Only a cancel counts until this much work is done.
    grace: u64,
    /// Where the allowance ends.
    limit: u64,
    kept_bytes: usize,
    is_spent: bool,
}

impl<'a> WorkMeter<'a> {
    /// A meter that runs until the budget is spent.
    pub fn new(budget: &'a Budget) -> Self {
        Self::with_grace(budget, CHECK_INTERVAL)
    }

    /// A meter that also stops once it has counted `units`.
    pub fn with_allowance(budget: &'a Budget, units: u64) -> Self {
        let mut meter = Self::new(budget);
        meter.allow(units);
        meter
    }

    /// A meter that only a cancel stops during its first `grace` units.
    pub fn with_grace(budget: &'a Budget, grace: u64) -> Self {
        Self { budget, used: 0, next_check: CHECK_INTERVAL, grace, limit: u64::MAX, kept_bytes: 0, is_spent: false }
    }

    /// A meter for passes of linear cost that are worth finishing late. Only a cancel stops it.
    pub fn untimed(&self) -> Self {
        Self::with_grace(self.budget, u64::MAX)
    }

    /// Stops the work after `units` more, until this is called again.
    pub fn allow(&mut self, units: u64) {
        self.limit = self.used.saturating_add(units);
        self.next_check = self.next_check.min(self.limit);
    }

    pub fn used(&self) -> u64 {
        self.used
    }

    /// What is left of the allowance.
    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.used)
    }

    /// The budget for a search that may use all that is left of the allowance. Its work is not counted here.
    pub fn remaining_budget(&self) -> Budget {
        self.budget.clone().with_work(self.left())
    }

    /// Whether the budget, and not just an allowance, has been seen to run out.
    pub fn is_spent(&self) -> bool {
        self.is_spent
    }

    #[inline]
    pub fn spend(&mut self, units: usize) -> Result<(), Stopped> {
        self.used += units as u64;
        if self.used < self.next_check { Ok(()) } else { self.check() }
    }

    /// Notes that what a block keeps went from one size to another. Too much in all spends the budget.
    pub fn keep(&mut self, bytes_before: usize, bytes_after: usize) -> Result<(), Stopped> {
        self.kept_bytes = (self.kept_bytes + bytes_after).saturating_sub(bytes_before);
        if self.kept_bytes > MAX_KEPT_BYTES { self.check() } else { Ok(()) }
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stopped> {
        self.is_spent = self.is_budget_spent();
        if self.is_spent || self.used >= self.limit {
            return Err(Stopped);
        }
        self.next_check = self.limit.min(self.used + CHECK_INTERVAL);
        Ok(())
    }

    fn is_budget_spent(&self) -> bool {
        if self.kept_bytes > MAX_KEPT_BYTES {
            true
        } else if self.used < self.grace {
            self.budget.is_cancelled()
        } else {
            self.used >= self.budget.work || self.budget.is_spent()
        }
    }
}
