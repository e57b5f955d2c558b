//! The feasible lengths of grids seen lately. With these, a change of T alone needs no search.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::cache::Cache;
use crate::maze::Grid;
use crate::solve::{Budget, Survey, survey};

pub struct Surveys(Mutex<Cache<Grid, Entry>>);

#[derive(Clone)]
struct Entry {
    survey: Arc<Survey>,
    had_long_try: bool,
}

impl Surveys {
    pub fn new(max_bytes: usize) -> Self {
        Self(Mutex::new(Cache::new(max_bytes)))
    }

    pub fn known(&self, grid: &Grid) -> Option<Arc<Survey>> {
        self.0.lock().get(grid).map(|entry| entry.survey)
    }

    pub fn make(&self, grid: &Grid, time: Duration) -> Arc<Survey> {
        let survey = Arc::new(survey(grid, &Budget::new(time)));
        let mut cache = self.0.lock();
        let had_long_try = cache.get(grid).is_some_and(|entry| entry.had_long_try);
        keep(&mut cache, grid, Entry { survey: survey.clone(), had_long_try });
        survey
    }

    /// True once for each grid whose survey is not complete.
    pub fn claim_long_try(&self, grid: &Grid) -> bool {
        let mut cache = self.0.lock();
        let entry = cache.get(grid).filter(|entry| !entry.had_long_try && !entry.survey.is_complete());
        entry.map(|entry| keep(&mut cache, grid, Entry { had_long_try: true, ..entry })).is_some()
    }
}

fn keep(cache: &mut Cache<Grid, Entry>, grid: &Grid, entry: Entry) {
    let heap_bytes = grid.tiles().len() + entry.survey.heap_bytes();
    cache.insert(grid.clone(), entry, heap_bytes);
}
