//! What is known of the lengths of the paths through one block.

use super::bounds::Bounds;
use super::lengths::LengthSet;
use super::route::Route;
use super::shorten::{lengths_within, shorten};
use crate::budget::{Stopped, WorkMeter};

/// A length is found, open, or proved impossible.
#[derive(Debug)]
pub struct BlockLengths {
    pub shortest: u32,
    found: LengthSet,
    open: LengthSet,
    /// Together they hold every length found but the shortest, whose route the chain keeps.
    saved_routes: Vec<SavedRoute>,
}

#[derive(Debug)]
struct SavedRoute {
    route: Route,
    /// The lengths that are made by shortening this route.
    lengths: LengthSet,
}

impl BlockLengths {
    pub fn new(bounds: Bounds) -> Self {
        let Bounds { shortest, .. } = bounds;
        let open = LengthSet::span(shortest + 2, bounds.colour_bound());
        Self { shortest, found: LengthSet::one(shortest), open, saved_routes: Vec::new() }
    }

    pub fn found(&self) -> &LengthSet {
        &self.found
    }

    pub fn open(&self) -> &LengthSet {
        &self.open
    }

    pub fn possible(&self) -> LengthSet {
        self.found.union(&self.open)
    }

    pub fn longest_found(&self) -> u32 {
        self.found.max().unwrap_or(self.shortest)
    }

    /// `None` while only the shortest is known.
    pub fn longest_route(&self) -> Option<&Route> {
        self.saved_routes.iter().map(|saved| &saved.route).max_by_key(|route| route.len())
    }

    /// Takes in a route, and the shorter ones within it. Says whether they agree with what has been refuted.
    pub fn add(&mut self, route: Route, meter: &mut WorkMeter) -> Result<bool, Stopped> {
        let lengths = lengths_within(&route, meter)?.within(self.shortest + 2, u32::MAX);
        if !lengths.without(&self.possible()).is_empty() {
            return Ok(false);
        }
        if lengths.intersection(&self.open).is_empty() {
            return Ok(true);
        }
        self.found = self.found.union(&lengths);
        self.open = self.open.without(&lengths);
        self.saved_routes.retain_mut(|older| {
            older.lengths = older.lengths.without(&lengths);
            !older.lengths.is_empty()
        });
        self.saved_routes.reserve_exact(1);
        self.saved_routes.push(SavedRoute { route, lengths });
        Ok(true)
    }

    /// Takes in a proof that no path has a length from `low` to `high`, other than those found.
    pub fn refute(&mut self, low: u32, high: u32) {
        self.open = self.open.without(&self.open.within(low, high));
    }

    /// Takes in a proof that every length passes `is_possible`.
    pub fn refute_unless(&mut self, is_possible: impl Fn(u32) -> bool) {
        let left = self.open.iter().filter(|&steps| is_possible(steps));
        self.open = LengthSet::from_intervals(left.map(|steps| (steps, steps)));
    }

    /// A route for a length that was found, other than the shortest.
    pub fn route(&self, steps: u32, meter: &mut WorkMeter) -> Option<Route> {
        let saved = self.saved_routes.iter().find(|saved| saved.lengths.contains(steps))?;
        shorten(&saved.route, steps, meter)
    }

    pub fn heap_bytes(&self) -> usize {
        let bytes = |saved: &SavedRoute| size_of::<SavedRoute>() + saved.route.capacity() + saved.lengths.heap_bytes();
        self.found.heap_bytes() + self.open.heap_bytes() + self.saved_routes.iter().map(bytes).sum::<usize>()
    }
}
