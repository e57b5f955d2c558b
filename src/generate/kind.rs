//! What sort of cases a file is made of.

use crate::maze::Limits;

/// A grid of this side is easy to read, and every known mistake can show on it.
const SMALL_SIDE: u32 = 4;
/// Small grids allow at least this many cases for each one wanted, or most drafts would be repeats.
const CHOICES_PER_CASE: u64 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Cases that reject wrong, slow and guessing solutions.
    Mixed,
    /// Like `Mixed` without the costly cases, on the smallest grids.
    Small,
    /// Like `Mixed` without the costly cases, on grids that have a side at one end of the limits.
    Edge,
    /// The costliest for the textbook search.
    Hard,
}

/// The limits with the smallest grids that still allow `count` cases and the shortest T.
pub fn small_limits(limits: &Limits, count: usize, capacity: impl Fn(&Limits) -> u64) -> Limits {
    let longest_side = *limits.rows.end().max(limits.columns.end());
    for side in SMALL_SIDE.max(limits.steps.start().isqrt() + 1)..longest_side {
        let rows = side.clamp(*limits.rows.start(), *limits.rows.end());
        let columns = side.clamp(*limits.columns.start(), *limits.columns.end());
        // A longer T is a NO because there are too few cells, which tests almost nothing.
        let most_steps = rows.saturating_mul(columns).saturating_add(side).min(*limits.steps.end());
        let small = Limits {
            rows: *limits.rows.start()..=rows,
            columns: *limits.columns.start()..=columns,
            steps: *limits.steps.start()..=most_steps,
            ..limits.clone()
        };
        if capacity(&small) / CHOICES_PER_CASE >= count as u64 {
            return small;
        }
    }
    limits.clone()
}
