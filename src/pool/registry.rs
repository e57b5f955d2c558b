//! Finds the slot of a maze that is in some document, or the verdict of one that was.

use std::hash::BuildHasher;
use std::sync::{Arc, Weak};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Slot;
use super::cache::Cache;
use crate::maze::Maze;
use crate::solve::Verdict;

pub struct Registry {
    /// By the maze's hash, so that a dead entry does not keep a grid alive.
    live: FxHashMap<u64, Weak<Slot>>,
    sweep_at: usize,
    verdicts: Cache<Maze, Arc<Verdict>>,
}

impl Registry {
    pub fn new(cache_bytes: usize) -> Self {
        Self { live: FxHashMap::default(), sweep_at: 0, verdicts: Cache::new(cache_bytes) }
    }

    /// The slot, and whether it is new and needs solving.
    pub fn slot(&mut self, maze: &Maze) -> (Arc<Slot>, bool) {
        let hash = FxBuildHasher.hash_one(maze);
        if let Some(slot) = self.live.get(&hash).and_then(Weak::upgrade).filter(|slot| slot.maze == *maze) {
            return (slot, false);
        }
        if self.live.len() >= self.sweep_at {
            self.live.retain(|_, slot| slot.strong_count() > 0);
            self.sweep_at = 2 * self.live.len() + 1024;
        }
        let verdict = self.verdicts.get(maze);
        let needs_solving = verdict.is_none();
        let slot = Arc::new(Slot::new(maze.clone(), verdict));
        self.live.insert(hash, Arc::downgrade(&slot));
        (slot, needs_solving)
    }

    pub fn remember(&mut self, maze: &Maze, verdict: Arc<Verdict>) {
        let path_bytes = if let Verdict::Yes(path) = &*verdict { size_of_val(path.cells()) } else { 0 };
        self.verdicts.insert(maze.clone(), verdict, maze.grid.tiles().len() + path_bytes);
    }
}
