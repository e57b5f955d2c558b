//! The feasible lengths of grids seen lately. With these, a change of T alone needs no search.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::cache::Cache;
use crate::maze::Grid;
use crate::solve::{Budget, Cancel, FeasibleLengths, feasible_lengths};

pub struct Surveys {
    cache: Mutex<Cache<Grid, Entry>>,
    /// Only the grid that was looked at last gets a long try, for each edit makes another.
    wanted: Mutex<Option<(Grid, Cancel)>>,
}

#[derive(Clone)]
struct Entry {
    survey: Arc<FeasibleLengths>,
    had_long_try: bool,
}

impl Entry {
    fn knowledge(&self) -> (bool, usize) {
        (self.survey.is_complete(), self.survey.lengths().count())
    }
}

impl Surveys {
    pub fn new(max_bytes: usize) -> Self {
        Self { cache: Mutex::new(Cache::new(max_bytes)), wanted: Mutex::default() }
    }

    pub fn known(&self, grid: &Grid) -> Option<Arc<FeasibleLengths>> {
        self.cache.lock().get(grid).map(|entry| entry.survey)
    }

    /// What is known, or else what `time` finds.
    pub fn at_once(&self, grid: &Grid, time: Duration) -> Arc<FeasibleLengths> {
        self.known(grid).unwrap_or_else(|| self.keep(grid, feasible_lengths(grid, &Budget::new(time)), false))
    }

    /// Whether [`Self::learn_more`] now has something new to do.
    pub fn want_more(&self, grid: &Grid) -> bool {
        let is_open = self.cache.lock().get(grid).is_some_and(|it| !it.had_long_try && !it.survey.is_complete());
        let mut wanted = self.wanted.lock();
        if !is_open || wanted.as_ref().is_some_and(|(wanted, _)| wanted == grid) {
            return false;
        }
        wanted.replace((grid.clone(), Cancel::default())).inspect(|(_, outdated)| outdated.cancel());
        true
    }

    pub fn learn_more(&self, time: Duration) {
        let Some((grid, cancel)) = self.wanted.lock().clone() else { return };
        let found = feasible_lengths(&grid, &Budget::new(time).with_cancel(cancel.clone()));
        self.keep(&grid, found, !cancel.is_cancelled());
        self.wanted.lock().take_if(|_| !cancel.is_cancelled());
    }

    fn keep(&self, grid: &Grid, survey: FeasibleLengths, had_long_try: bool) -> Arc<FeasibleLengths> {
        let (mut entry, mut cache) = (Entry { survey: Arc::new(survey), had_long_try }, self.cache.lock());
        if let Some(old) = cache.get(grid) {
            entry.had_long_try |= old.had_long_try;
            if old.knowledge() > entry.knowledge() {
                entry.survey = old.survey;
            }
        }
        cache.insert(grid.clone(), entry.clone(), grid.tiles().len() + entry.survey.heap_bytes());
        entry.survey
    }
}
