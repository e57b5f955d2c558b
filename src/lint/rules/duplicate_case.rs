//! A case has the grid and the T of an earlier one.

use std::collections::hash_map::Entry;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::{Description, File, Report, Site, Violation};
use crate::lint::edit::Fix;
use crate::lint::write;
use crate::maze::Limits;
use crate::syntax::Case;

/// With this many buckets for each case, few different cases share one.
const BUCKETS_PER_CASE: usize = 8;

pub struct DuplicateCase {
    /// The index of the first case with this maze.
    original: usize,
}

/// A case as a key that stands for its maze. It uses the hash that the case keeps, and so seldom reads the maze.
struct ByMaze<'a>(&'a Case);

impl Hash for ByMaze<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.maze_hash().hash(state);
    }
}

impl PartialEq for ByMaze<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0.maze_hash() == other.0.maze_hash() && self.0.maze() == other.0.maze()
    }
}

impl Eq for ByMaze<'_> {}

impl Violation for DuplicateCase {
    fn check_file(file: &File, report: &mut Report) {
        let cases = file.document.cases();
        let mut originals = FxHashMap::default();
        // Even with no duplicates, `possible_duplicates` lets about this many cases through.
        originals.reserve(cases.len() / BUCKETS_PER_CASE);
        let mut violations: FxHashMap<usize, Arc<Self>> = FxHashMap::default();
        for (index, case) in possible_duplicates(cases).filter(|(_, case)| case.has_maze()) {
            match originals.entry(ByMaze(case)) {
                Entry::Vacant(entry) => _ = entry.insert(index),
                Entry::Occupied(entry) => {
                    let original = *entry.get();
                    let violation = violations.entry(original).or_insert_with(|| Arc::new(Self { original }));
                    report.add_shared(case.title(), violation.clone());
                }
            }
        }
    }

    fn describe(&self, site: Site, _: &Limits) -> Description {
        let number = self.original + 1;
        Description::new(format!("This case repeats case {number}, so it tests nothing new. Change or remove it."))
            .related(site.document.cases()[self.original].title(), "the first of the two")
    }

    fn fixes(&self, site: Site) -> Vec<Fix> {
        vec![Fix::new("Remove this case", write::remove(site.text(), [site.case().span]))]
    }
}

/// The cases that share their hash's bucket with another. That is far quicker after each edit than a map of all.
fn possible_duplicates(cases: &[Case]) -> impl Iterator<Item = (usize, &Case)> {
    let buckets = (BUCKETS_PER_CASE * cases.len()).next_power_of_two();
    let bucket = move |case: &Case| case.maze_hash() as usize & (buckets - 1);
    let mut taken = FixedBitSet::with_capacity(buckets);
    let mut shared = FixedBitSet::with_capacity(buckets);
    for case in cases {
        if taken.put(bucket(case)) {
            shared.insert(bucket(case));
        }
    }
    cases.iter().enumerate().filter(move |(_, case)| shared.contains(bucket(case)))
}
