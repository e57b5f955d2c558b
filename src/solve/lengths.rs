//! Sets of path lengths. All the lengths between two cells share a parity, and most come in long intervals.

use smallvec::SmallVec;

use crate::budget::{Stopped, WorkMeter};

/// `first`, `first + 2`, and so on to `last`.
type Interval = (u32, u32);

/// Numbers of one parity, as ascending intervals that do not touch. Sets that meet must have the same parity.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LengthSet(SmallVec<[Interval; 2]>);

impl LengthSet {
    pub fn one(length: u32) -> Self {
        Self::span(length, length)
    }

    /// Every second number from `first`, as far as `limit`.
    pub fn span(first: u32, limit: u32) -> Self {
        if first > limit {
            return Self::default();
        }
        Self::from_intervals([(first, limit - (limit - first) % 2)])
    }

    /// From intervals that ascend by their first number, and may overlap.
    pub fn from_intervals(intervals: impl IntoIterator<Item = Interval>) -> Self {
        let mut merged = SmallVec::<[Interval; 2]>::new();
        for (first, last) in intervals {
            match merged.last_mut() {
                Some((_, end)) if first <= *end + 2 => *end = last.max(*end),
                _ => merged.push((first, last)),
            }
        }
        Self(merged)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn min(&self) -> Option<u32> {
        self.0.first().map(|interval| interval.0)
    }

    pub fn max(&self) -> Option<u32> {
        self.0.last().map(|interval| interval.1)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = u32> + '_ {
        self.0.iter().flat_map(|&(first, last)| (0..=(last - first) / 2).map(move |index| first + 2 * index))
    }

    pub fn contains(&self, length: u32) -> bool {
        let interval = self.0.get(self.0.partition_point(|interval| interval.1 < length));
        interval.is_some_and(|&(first, _)| first <= length && first % 2 == length % 2)
    }

    /// The members from `low` to `high`, which may have either parity.
    pub fn within(&self, low: u32, high: u32) -> Self {
        let clipped = self.0.iter().filter(|interval| low <= interval.1 && interval.0 <= high).map(|&(first, last)| {
            let first = first + low.saturating_sub(first).next_multiple_of(2);
            let last = last - last.saturating_sub(high).next_multiple_of(2);
            (first, last)
        });
        Self::from_intervals(clipped.filter(|(first, last)| first <= last))
    }

    pub fn union(&self, other: &Self) -> Self {
        let mut ours = self.0.iter().peekable();
        let mut theirs = other.0.iter().peekable();
        Self::from_intervals(std::iter::from_fn(|| {
            let is_ours = theirs.peek().is_none_or(|their| ours.peek().is_some_and(|our| our < their));
            let next = if is_ours { ours.next() } else { theirs.next() };
            next.copied()
        }))
    }

    pub fn without(&self, other: &Self) -> Self {
        let mut kept = SmallVec::new();
        for &(mut first, last) in &self.0 {
            let overlapping = &other.0[other.0.partition_point(|interval| interval.1 < first)..];
            for &(from, to) in overlapping.iter().take_while(|interval| interval.0 <= last) {
                if first < from {
                    kept.push((first, from - 2));
                }
                first = to + 2;
            }
            if first <= last {
                kept.push((first, last));
            }
        }
        Self(kept)
    }

    pub fn intersection(&self, other: &Self) -> Self {
        self.without(&self.without(other))
    }

    /// Each member less `amount`, which is at most the least of them.
    pub fn lowered(&self, amount: u32) -> Self {
        Self::from_intervals(self.0.iter().map(|&(first, last)| (first - amount, last - amount)))
    }

    /// Each member plus `amount`.
    pub fn raised(&self, amount: u32) -> Self {
        Self::from_intervals(self.0.iter().map(|&(first, last)| (first + amount, last + amount)))
    }

    /// The greatest divisor of all the members, which are even. It is 0 if none is above 0.
    pub fn divisor(&self) -> u32 {
        self.0.iter().fold(0, |divisor, &(first, last)| gcd(divisor, if first < last { 2 } else { first }))
    }

    /// Each member, which is a multiple of `from`, as the same multiple of `to`.
    pub fn rescaled(self, from: u32, to: u32) -> Self {
        if from == to {
            self
        } else {
            Self::from_intervals(self.iter().map(|length| (length / from * to, length / from * to)))
        }
    }

    /// What each member leaves of `total`.
    pub fn taken_from(&self, total: u32) -> Self {
        Self::from_intervals(self.within(0, total).0.iter().rev().map(|&(first, last)| (total - last, total - first)))
    }

    /// Every sum of a member of each set.
    pub fn plus(&self, other: &Self, meter: &mut WorkMeter) -> Result<Self, Stopped> {
        if self.0.len() < other.0.len() {
            return other.plus(self, meter);
        }
        let mut sums = Self::default();
        for &(low, high) in &other.0 {
            meter.spend(2 * (self.0.len() + sums.0.len()))?;
            sums = sums.union(&Self::from_intervals(self.0.iter().map(|&(first, last)| (first + low, last + high))));
        }
        Ok(sums)
    }

    pub fn heap_bytes(&self) -> usize {
        if self.0.spilled() { self.0.capacity() * size_of::<Interval>() } else { 0 }
    }
}

pub fn gcd(mut one: u32, mut other: u32) -> u32 {
    while other > 0 {
        let remainder = one % other;
        one = other;
        other = remainder;
    }
    one
}
