//! The audits of the other files of an open document's test set, as they are on disk.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::stamps::Stamp;
use crate::audit::FileCase;
use crate::audit::slow::SlowSolution;
use crate::budget::{Budget, Cancel};
use crate::maze::{Limits, Maze};
use crate::problem::{
    AUDIT_SOLVER_WORK, AuditMemo, Rejections, SettingsCache, cases_read, folder_of, tests_of_same_set,
};
use crate::solve::solve;
use crate::syntax::{Case, Document};
use crate::workspace;

/// The document's own audit waits for these, so after this long the rest are left to the next.
const SLICE: Duration = Duration::from_millis(50);
/// For one file. What is not decided by then is not claimed.
const TIME_PER_FILE: Duration = Duration::from_secs(2);
/// A larger file is skipped, because it could not be audited in that time.
const LARGEST_FILE: u64 = 1 << 20;
/// Of a larger set, only this many files are audited.
const MOST_FILES: usize = 500;
/// The list of files is kept for this many times as long as it took to make, so a huge set does not slow typing.
const LIST_REUSE: u32 = 20;

#[derive(Default)]
pub struct OtherFiles {
    list: Vec<PathBuf>,
    list_expires: Option<Instant>,
    files: BTreeMap<PathBuf, OtherFile>,
}

pub struct OtherFile {
    stamp: Option<Stamp>,
    pub limits: Limits,
    /// `None` for a file that cannot be read, or is too large.
    pub rejections: Option<Rejections>,
}

impl OtherFiles {
    /// Audits the files of `input`'s set that are new or changed. False if some are left for another call.
    pub fn update(&mut self, input: &Path, cancel: &Cancel) -> bool {
        let start = Instant::now();
        if self.list_expires.is_none_or(|time| time <= start) || self.list.len() <= MOST_FILES {
            self.list = tests_of_same_set(input);
            self.list.retain(|file| file != input);
            self.list_expires = Some(Instant::now() + start.elapsed() * LIST_REUSE);
        }
        let deadline = Instant::now() + SLICE;
        let mut earlier = std::mem::take(&mut self.files);
        let mut settings = SettingsCache::default();
        let mut has_audited = false;
        for path in self.list.iter().take(MOST_FILES) {
            let limits = &settings.lenient(folder_of(path)).config.limits;
            let stamp = Stamp::of(path);
            if let Some(file) = earlier.remove(path).filter(|file| file.stamp == stamp && file.limits == *limits) {
                self.files.insert(path.clone(), file);
            } else if !has_audited || Instant::now() < deadline {
                has_audited = true;
                let rejections = audit_file(path, limits, &Budget::new(TIME_PER_FILE).with_cancel(cancel.clone()));
                if !cancel.is_cancelled() {
                    self.files.insert(path.clone(), OtherFile { stamp, limits: limits.clone(), rejections });
                }
            }
        }
        self.files.len() == self.list.len().min(MOST_FILES)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&PathBuf, &OtherFile)> + Clone {
        self.files.iter()
    }

    /// Whether every file of the set has been audited in full.
    pub fn are_all_audited(&self) -> bool {
        self.files.len() == self.list.len()
            && self.files.values().all(|file| file.rejections.as_ref().is_some_and(|it| it.is_finished))
    }
}

fn audit_file(file: &Path, limits: &Limits, budget: &Budget) -> Option<Rejections> {
    if file.metadata().ok()?.len() > LARGEST_FILE {
        return None;
    }
    let document = Document::parse(workspace::read_if_present(file).ok()??.text);
    let solving = budget.clone().with_work(AUDIT_SOLVER_WORK);
    let solved = |maze: &Maze| FileCase { maze: maze.clone(), yes: solve(maze, &solving).answer() };
    let cases: Vec<FileCase> = cases_read(&document, limits).iter().filter_map(Case::maze).map(solved).collect();
    Some(Rejections::of_file(&cases, limits, &SlowSolution::unwanted(limits), &mut AuditMemo::default(), budget))
}
