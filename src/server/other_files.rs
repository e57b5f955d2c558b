//! The audits of the other files of an open document's test set, as they are on disk.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::stamps::Stamps;
use crate::audit::{Audit, FileCase, Memo, audit, easy_case};
use crate::budget::{Budget, Cancel};
use crate::maze::Maze;
use crate::syntax::{Case, Document};
use crate::workspace::{self, FileContext, FileKind};

/// The document's own audit waits for these, so after this long the rest are left to the next.
const SLICE: Duration = Duration::from_millis(50);
/// For one file. What is not decided by then is not claimed.
const TIME_PER_FILE: Duration = Duration::from_secs(1);
/// A larger file is passed over, because it could not be audited in that time.
const LARGEST_FILE: u64 = 1 << 20;

/// An audit is `None` for a file that cannot be read, or is too large.
#[derive(Default)]
pub struct OtherFiles(BTreeMap<PathBuf, (Stamps, Option<Audit>)>);

impl OtherFiles {
    /// Audits the files of `input`'s set that are new or changed. False if some are left for another call.
    pub fn update(&mut self, input: &Path, in_workspace: &BTreeSet<PathBuf>, cancel: &Cancel) -> bool {
        let others = others_in_set(input, in_workspace);
        self.0.retain(|file, (stamps, _)| others.contains(file) && Stamps::of(file) == *stamps);
        let deadline = Instant::now() + SLICE;
        for file in others {
            if self.0.contains_key(file) {
                continue;
            }
            if Instant::now() > deadline {
                return false;
            }
            let stamps = Stamps::of(file);
            let audit = audit_file(file, &Budget::new(TIME_PER_FILE).with_cancel(cancel.clone()));
            if cancel.is_cancelled() {
                return false;
            }
            self.0.insert(file.clone(), (stamps, audit));
        }
        true
    }

    pub fn audits(&self) -> impl Iterator<Item = &Audit> {
        self.0.values().filter_map(|(_, audit)| audit.as_ref())
    }
}

/// A set is what lies below a maze.toml. Without one, it is the files of one folder.
fn others_in_set<'a>(input: &Path, in_workspace: &'a BTreeSet<PathBuf>) -> BTreeSet<&'a PathBuf> {
    let config = input.parent().and_then(workspace::config_path);
    let is_in_set = |file: &Path| match config.as_deref().and_then(Path::parent) {
        Some(folder) => file.starts_with(folder),
        None => file.parent() == input.parent(),
    };
    let inputs = in_workspace.iter().filter(|file| FileKind::of(file) != Some(FileKind::Config));
    inputs.filter(|file| *file != input && is_in_set(file)).collect()
}

fn audit_file(file: &Path, budget: &Budget) -> Option<Audit> {
    if file.metadata().ok()?.len() > LARGEST_FILE {
        return None;
    }
    let document = Document::parse(workspace::read_if_present(file).ok()??.text);
    let solved =
        |maze: &Maze| FileCase { maze: maze.clone(), yes: easy_case(maze.clone(), budget).map(|case| case.yes) };
    let cases: Vec<FileCase> = document.cases().iter().filter_map(Case::maze).map(solved).collect();
    Some(audit(&cases, &FileContext::load(file).config.limits, &mut Memo::default(), budget))
}
