//! A problem as a judge runs it: solved test files, subtasks with their scores, and solutions. `verify` and `package`
//! both start here, so they cannot disagree about what a contest contains.

mod groups;
mod test_file;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
pub use groups::Group;
pub use test_file::{TestFile, is_sample};

use super::names::SUBMISSIONS;
use super::submissions::Submissions;
use super::{BadSettings, CheckedFile, Problem, TestSet};
use crate::maze::Limits;

/// What Hydro allows a problem that sets no memory limit.
pub const DEFAULT_MEMORY_MIB: u32 = 256;

pub struct Contest {
    pub problem: Problem,
    /// The files that solutions can be run on.
    pub files: Vec<TestFile>,
    /// Every file is in one, except the samples.
    pub groups: Vec<Group>,
    /// False if a subtask with a score has files that are not among `files`. Then no score can be checked.
    pub has_all_scored_files: bool,
    pub submissions: Submissions,
    /// Why a judge cannot use it, each as a line for the user.
    pub errors: Vec<String>,
    pub notes: Vec<String>,
}

impl Contest {
    /// The problem that a path belongs to. Tests that are kept elsewhere belong to the current folder's problem.
    pub fn find_problem(path: &Path) -> Result<Problem, BadSettings> {
        let own = Problem::load(path)?;
        if own.has_submissions() {
            return Ok(own);
        }
        Ok(Problem::load(Path::new(".")).ok().filter(Problem::has_submissions).unwrap_or(own))
    }

    /// `read` must solve every case of the file.
    pub fn load(problem: Problem, set: &TestSet, read: impl Fn(&Path) -> Result<CheckedFile>) -> Result<Self> {
        let mut contest = Self {
            problem,
            files: Vec::new(),
            groups: Vec::new(),
            has_all_scored_files: true,
            submissions: Submissions::default(),
            errors: Vec::new(),
            notes: Vec::new(),
        };
        contest.submissions = Submissions::find(&contest.problem.folder, &contest.subtasks_with_submissions(set))?;
        for name in &contest.submissions.skipped {
            contest.notes.push(format!(
                "{name} is not run or packaged. A solution is a C, C++, Java, Python or Rust source, or a folder of \
                 them, in a folder such as {SUBMISSIONS}/accepted."
            ));
        }
        for path in &set.files {
            contest.add_file(path, &read(path)?)?;
        }
        contest.add_groups()?;
        let expects_score = contest.submissions.solutions.iter().any(|solution| solution.score.is_some());
        if expects_score && !contest.is_scored() && contest.has_all_scored_files {
            bail!(
                "maze.toml has [scores], but no subtask has a score. Add `[subtask] score = 40` to a subtask's maze.toml"
            );
        }
        Ok(contest)
    }

    fn subtasks_with_submissions(&self, set: &TestSet) -> Vec<PathBuf> {
        let mut found: Vec<PathBuf> = Vec::new();
        for files in set.files.chunk_by(|a, b| a.parent() == b.parent()) {
            let folder = test_file::real_folder(&files[0]);
            for folder in folder.ancestors().take_while(|folder| !self.problem.folder.starts_with(folder)) {
                if folder.join(SUBMISSIONS).is_dir() && !found.iter().any(|known| known == folder) {
                    found.push(folder.into());
                }
            }
        }
        found
    }

    /// One build of each solution, and one run on each file.
    pub fn steps_to_run(&self) -> usize {
        self.submissions.solutions.len() * (1 + self.files.len())
    }

    pub fn is_scored(&self) -> bool {
        self.groups.iter().any(|group| group.score.is_some())
    }

    pub fn total_score(&self) -> u64 {
        self.groups.iter().filter_map(|group| group.score).map(u64::from).sum()
    }

    pub fn files_of<'a>(&'a self, group: &'a Group) -> impl Iterator<Item = &'a TestFile> {
        group.files.iter().map(|&index| &self.files[index])
    }

    pub fn limits_of(&self, group: &Group) -> Limits {
        widest(self.files_of(group).map(|file| &file.limits))
    }

    /// The limits that a statement gives for the whole problem.
    pub fn overall_limits(&self) -> Result<Limits> {
        let mut overall = widest(self.files.iter().map(|file| &file.limits));
        if self.files.iter().any(|file| file.limits.one_case != overall.one_case) {
            bail!(
                "`tests.one-case` is set for only some files, but a problem has one input format. Set it for all or none"
            );
        }
        let own = &self.problem.settings.config.limits;
        // A maze.toml that leaves the sizes to its subtasks has the default ones, which nobody chose.
        let default = Limits::default();
        if (&own.rows, &own.columns, &own.steps) != (&default.rows, &default.columns, &default.steps) {
            widen_sizes(&mut overall, own);
        }
        Ok(overall)
    }
}

/// The smallest limits that allow everything that any of these allows.
fn widest<'a>(mut all: impl Iterator<Item = &'a Limits>) -> Limits {
    let mut widest = all.next().cloned().unwrap_or_default();
    for limits in all {
        widen_sizes(&mut widest, limits);
        widest.time = Some(widest.time_limit().max(limits.time_limit()));
        widest.memory_mib = widest.memory_mib.zip(limits.memory_mib).map(|(a, b)| a.max(b));
    }
    widest
}

fn widen_sizes(limits: &mut Limits, other: &Limits) {
    let both = |a: &RangeInclusive<u32>, b: &RangeInclusive<u32>| *a.start().min(b.start())..=*a.end().max(b.end());
    limits.rows = both(&limits.rows, &other.rows);
    limits.columns = both(&limits.columns, &other.columns);
    limits.steps = both(&limits.steps, &other.steps);
}
