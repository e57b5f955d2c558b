//! The feasible lengths of grids seen lately. With these, a change of T alone needs no search.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use quick_cache::Weighter;
use quick_cache::unsync::Cache;

use crate::budget::{Budget, Cancel};
use crate::maze::Grid;
use crate::solve::{FeasibleLengths, feasible_lengths};

/// Room for the routes of the largest grids that a user goes back and forth between.
const CACHE_BYTES: u64 = 32 << 20;
/// What an entry takes besides its tiles and its routes.
const ENTRY_BYTES: usize = 200;

pub struct LengthsCache(Mutex<Contents>);

struct Contents {
    by_grid: Cache<Grid, CachedLengths, LengthsBytes>,
    /// Only the grid that was looked at last gets a long search, because each edit makes another grid.
    wanted: Option<(Grid, Cancel)>,
}

#[derive(Clone)]
struct CachedLengths {
    feasible: Arc<FeasibleLengths>,
    had_long_search: bool,
}

impl CachedLengths {
    fn knows_more_than(&self, other: &Self) -> bool {
        let knowledge = |cached: &Self| (cached.feasible.is_complete(), cached.feasible.lengths().count());
        knowledge(self) > knowledge(other)
    }
}

#[derive(Clone)]
struct LengthsBytes;

impl Weighter<Grid, CachedLengths> for LengthsBytes {
    fn weight(&self, grid: &Grid, cached: &CachedLengths) -> u64 {
        // The cache refuses an entry near its own size, and the largest take longest to find again.
        ((ENTRY_BYTES + grid.tiles().len() + cached.feasible.heap_bytes()) as u64).min(CACHE_BYTES / 2)
    }
}

impl LengthsCache {
    pub fn new() -> Self {
        let by_grid = Cache::with_weighter(CACHE_BYTES, LengthsBytes);
        Self(Mutex::new(Contents { by_grid, wanted: None }))
    }

    pub fn known(&self, grid: &Grid) -> Option<Arc<FeasibleLengths>> {
        self.0.lock().by_grid.get(grid).map(|cached| cached.feasible.clone())
    }

    /// What is known, or else what a search of `time` finds.
    pub fn known_or_found(&self, grid: &Grid, time: Duration) -> Arc<FeasibleLengths> {
        self.known(grid).unwrap_or_else(|| self.keep(grid, feasible_lengths(grid, &Budget::new(time)), false))
    }

    /// Picks this grid for the next long search. False if it needs none, or is picked already.
    pub fn want_more(&self, grid: &Grid) -> bool {
        let mut contents = self.0.lock();
        let can_learn = |cached: &CachedLengths| !cached.had_long_search && !cached.feasible.is_complete();
        let is_picked = contents.wanted.as_ref().is_some_and(|(wanted, _)| wanted == grid);
        if is_picked || !contents.by_grid.get(grid).is_some_and(can_learn) {
            return false;
        }
        if let Some((_, outdated)) = contents.wanted.replace((grid.clone(), Cancel::default())) {
            outdated.cancel();
        }
        true
    }

    pub fn is_wanted(&self, grid: &Grid) -> bool {
        self.0.lock().wanted.as_ref().is_some_and(|(wanted, _)| wanted == grid)
    }

    /// Gives the grid that [`Self::want_more`] picked its long search.
    pub fn learn_more(&self, time: Duration) {
        let Some((grid, cancel)) = self.0.lock().wanted.clone() else { return };
        let found = feasible_lengths(&grid, &Budget::new(time).with_cancel(cancel.clone()));
        self.keep(&grid, found, !cancel.is_cancelled());
        let mut contents = self.0.lock();
        if !cancel.is_cancelled() {
            contents.wanted = None;
        }
    }

    fn keep(&self, grid: &Grid, found: FeasibleLengths, had_long_search: bool) -> Arc<FeasibleLengths> {
        let mut cached = CachedLengths { feasible: Arc::new(found), had_long_search };
        let mut contents = self.0.lock();
        if let Some(old) = contents.by_grid.get(grid) {
            cached.had_long_search |= old.had_long_search;
            if old.knows_more_than(&cached) {
                cached.feasible = old.feasible.clone();
            }
        }
        contents.by_grid.insert(grid.clone(), cached.clone());
        cached.feasible
    }
}
