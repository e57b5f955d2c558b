//! A case has the grid and the T of an earlier one.

use std::collections::hash_map::Entry;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Description, File, Report, Site, Violation};
use crate::lint::edit::Fix;
use crate::lint::write;
use crate::maze::Limits;
use crate::syntax::Case;

/// Room is made at once for this many different cases. A file with more cases may well have few different ones.
const EXPECTED_MAZES: usize = 200_000;

pub struct DuplicateCase {
    /// The index of the first case with this maze.
    original: usize,
}

/// A case as a key that stands for its maze. It uses the hash that the case keeps, as this runs after every edit.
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
        let mut originals = FxHashMap::with_capacity_and_hasher(cases.len().min(EXPECTED_MAZES), FxBuildHasher);
        let mut violations: FxHashMap<usize, Arc<Self>> = FxHashMap::default();
        for (index, case) in cases.iter().enumerate().filter(|(_, case)| case.has_maze()) {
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
