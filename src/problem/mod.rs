//! A problem: its settings, its test files and their answers. The commands and the server both ask here.

mod answer_plan;
mod answers;
mod audit;
mod checked_file;
pub mod contest;
mod context;
mod formatting;
mod names;
pub mod package;
mod settings;
mod stress;
pub mod submissions;
mod test_set;
pub mod verify;
mod walk;
mod write_answers;

use std::path::{Path, PathBuf};

pub use answer_plan::AnswerPlan;
pub use answers::{answers_files, answers_label, real_path, stale_answers};
pub use audit::{AUDIT_SOLVER_WORK, AuditMemo, Rejections, WrongSolution};
pub use checked_file::{CheckedFile, Solving, easy_verdicts};
pub use context::FileContext;
pub use formatting::{belongs_to_this_problem, limits_for_formatting};
pub use names::{FileKind, folder_of, pair_key, printable_path};
pub use settings::{BadSettings, Settings, SettingsCache};
pub use stress::{given_file, sources_in};
pub use test_set::{TestSet, cases_read};
pub use walk::{PACKAGE_SIGNATURE, SetWarning, is_test, tests_of_same_set, walk};
pub use write_answers::{AnswersWriter, can_have_answers};

use crate::config;
use crate::workspace::absolute_folder;
use names::SUBMISSIONS;

pub struct Problem {
    /// Absolute.
    pub folder: PathBuf,
    pub settings: Settings,
}

impl Problem {
    /// The problem that a file or a folder belongs to.
    pub fn load(path: &Path) -> Result<Self, BadSettings> {
        let start = if path.is_dir() { path } else { folder_of(path) };
        let start = absolute_folder(start).unwrap_or_else(|_| start.into());
        let folder = problem_folder(&start).to_owned();
        Ok(Self { settings: Settings::load(&folder)?, folder })
    }

    pub fn has_submissions(&self) -> bool {
        self.folder.join(SUBMISSIONS).is_dir()
    }
}

fn problem_folder(start: &Path) -> &Path {
    let here = std::env::current_dir().unwrap_or_default();
    let has_settings = |folder: &&Path| folder.join(config::FILE_NAME).is_file();
    let is_scored = |folder: &&Path| has_settings(folder) && Settings::lenient(folder).config.subtask_score.is_some();
    let unscored = || start.ancestors().filter(|folder| !is_scored(folder));
    let with_submissions = || unscored().filter(|folder| folder.join(SUBMISSIONS).is_dir());
    // A subtask may have submissions of its own, so the outermost is the problem.
    (with_submissions().filter(has_settings).last())
        .or_else(|| with_submissions().find(|&folder| folder == start || folder == here))
        .or_else(|| unscored().find(has_settings))
        .unwrap_or(start)
}
