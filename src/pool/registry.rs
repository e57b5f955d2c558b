//! Finds the verdict cell of a maze that is in some document, or the verdict of one that was.

use std::hash::BuildHasher;
use std::sync::{Arc, Weak};

use quick_cache::Weighter;
use quick_cache::unsync::Cache;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::verdict_cell::VerdictCell;
use crate::maze::Maze;
use crate::solve::Verdict;

/// The verdicts of some hundred thousand judge-sized cases, so that an undo or a reopened file needs no solving.
const CACHE_BYTES: u64 = 16 << 20;
/// What a cached verdict takes besides its tiles and its path: the entry, its allocations and the cache's links.
const ENTRY_BYTES: usize = 200;
/// Sweeping fewer dead entries than this is not worth a pass over the live ones.
const LEAST_SWEEP: usize = 1_024;

#[derive(Clone)]
struct VerdictBytes;

impl Weighter<Maze, Arc<Verdict>> for VerdictBytes {
    fn weight(&self, maze: &Maze, verdict: &Arc<Verdict>) -> u64 {
        let path_bytes = match &**verdict {
            Verdict::Yes(path) => size_of_val(path.cells()),
            _ => 0,
        };
        (ENTRY_BYTES + maze.grid.tiles().len() + path_bytes) as u64
    }
}

pub struct Registry {
    /// By the maze's hash, so that a dead entry does not keep a grid alive.
    live: FxHashMap<u64, Weak<VerdictCell>>,
    /// The size of `live` at which its dead entries are next removed.
    sweep_at: usize,
    verdicts: Cache<Maze, Arc<Verdict>, VerdictBytes, FxBuildHasher>,
}

impl Registry {
    pub fn new() -> Self {
        let verdicts = Cache::with(CACHE_BYTES, VerdictBytes, FxBuildHasher, Default::default());
        Self { live: FxHashMap::default(), sweep_at: 0, verdicts }
    }

    /// The maze's cell, if some document has the maze.
    pub fn live(&self, maze: &Maze) -> Option<Arc<VerdictCell>> {
        let cell = self.live.get(&FxBuildHasher.hash_one(maze))?.upgrade()?;
        (cell.maze == *maze).then_some(cell)
    }

    pub fn register(&mut self, cell: VerdictCell) -> Arc<VerdictCell> {
        if self.live.len() >= self.sweep_at {
            self.live.retain(|_, cell| cell.strong_count() > 0);
            self.sweep_at = 2 * self.live.len() + LEAST_SWEEP;
        }
        let cell = Arc::new(cell);
        self.live.insert(FxBuildHasher.hash_one(&cell.maze), Arc::downgrade(&cell));
        cell
    }

    pub fn recall(&self, maze: &Maze) -> Option<Arc<Verdict>> {
        self.verdicts.get(maze).cloned()
    }

    pub fn remember(&mut self, maze: &Maze, verdict: Arc<Verdict>) {
        self.verdicts.insert(maze.clone(), verdict);
    }
}
