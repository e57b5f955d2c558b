//! The cases that the user's solution failed. They are found by their content, so editing one removes its mark.

use rustc_hash::FxHashMap;

use crate::judge::FailedCase;
use crate::lint::Finding;
use crate::maze::Maze;
use crate::syntax::Document;

/// A maze, and the number of equal ones above it.
type CaseKey = (Maze, usize);

/// What happened on each case.
#[derive(Default)]
pub struct Failures(FxHashMap<CaseKey, Box<str>>);

impl Failures {
    pub fn new<'a>(document: &Document, failed: impl Iterator<Item = &'a FailedCase>) -> Self {
        let keys: FxHashMap<usize, CaseKey> = keys(document).collect();
        let entry = |failed: &FailedCase| Some((keys.get(&failed.case)?.clone(), failed.sentence.as_str().into()));
        Self(failed.filter_map(entry).collect())
    }

    pub fn findings(&self, document: &Document) -> Vec<Finding> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let finding = |(case, key): (usize, CaseKey)| {
            let what_happened = self.0.get(&key)?.clone();
            Some(Finding::wrong_solution(document.cases()[case].title(), what_happened))
        };
        keys(document).filter_map(finding).collect()
    }
}

/// The index and the key of each valid case.
fn keys(document: &Document) -> impl Iterator<Item = (usize, CaseKey)> {
    let mut seen: FxHashMap<&Maze, usize> = FxHashMap::default();
    document.cases().iter().enumerate().filter_map(move |(index, case)| {
        let maze = case.maze()?;
        let above = *seen.entry(maze).and_modify(|above| *above += 1).or_default();
        Some((index, (maze.clone(), above)))
    })
}
