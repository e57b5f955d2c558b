//! Random choices that are the same on every platform: no floats, and no `usize`, whose width differs.

use std::ops::RangeInclusive;

use super::enumerate::Size;
use crate::maze::Cell;

pub struct Rng(fastrand::Rng);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// `None` if the range is empty.
    pub fn within(&mut self, range: RangeInclusive<u32>) -> Option<u32> {
        if range.is_empty() { None } else { Some(self.0.u32(range)) }
    }

    /// `bound` is not 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0.u32(..bound)
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.below(100) < percent
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        if items.is_empty() { None } else { Some(items[self.below(items.len() as u32) as usize]) }
    }

    pub fn cell(&mut self, size: Size) -> Cell {
        Cell::new(self.below(size.rows), self.below(size.columns))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}
