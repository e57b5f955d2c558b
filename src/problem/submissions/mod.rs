//! The solutions in `submissions`, each in a folder that says how it should be judged.

mod judge_copy;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
pub use judge_copy::{JudgeCopy, portable_name, unused_name};
use serde::Serialize;

use super::Settings;
use super::names::SUBMISSIONS;
use crate::judge::is_source;
use crate::text::printable;
use crate::workspace;

/// A folder of `submissions`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Category {
    Accepted,
    PartiallyAccepted,
    WrongAnswer,
    TimeLimitExceeded,
    RunTimeError,
}

impl Category {
    const ALL: [Self; 5] =
        [Self::Accepted, Self::PartiallyAccepted, Self::WrongAnswer, Self::TimeLimitExceeded, Self::RunTimeError];

    pub fn folder_name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::PartiallyAccepted => "partially_accepted",
            Self::WrongAnswer => "wrong_answer",
            Self::TimeLimitExceeded => "time_limit_exceeded",
            Self::RunTimeError => "run_time_error",
        }
    }
}

pub struct Submission {
    /// A source, or a folder of sources. Absolute.
    pub path: PathBuf,
    /// As `[scores]` names it, such as `accepted/dfs.cpp`.
    pub key: String,
    /// The same, but safe to print, and with the folder of its subtask.
    pub name: String,
    pub category: Category,
    /// What `[scores]` says that it must earn.
    pub score: Option<u32>,
    /// The folder of the subtask that it was written for. `None` if it is for the whole problem.
    pub subtask_folder: Option<PathBuf>,
    pub settings: Settings,
    pub copy: JudgeCopy,
}

#[derive(Default)]
pub struct Submissions {
    pub solutions: Vec<Submission>,
    /// The names of the other things in `submissions`.
    pub skipped: Vec<String>,
}

impl Submissions {
    /// Those of the problem and of its subtasks. If the problem has no accepted one, `solution.source` is used.
    pub fn find(problem_folder: &Path, subtask_folders: &[PathBuf]) -> Result<Self> {
        let mut found = Self::default();
        found.add_folder(problem_folder, None)?;
        for folder in subtask_folders {
            let from_problem = folder.strip_prefix(problem_folder).unwrap_or(folder).join(SUBMISSIONS);
            found.add_folder(folder, Some(&shown(from_problem.as_os_str()).replace('\\', "/")))?;
        }
        Ok(found)
    }

    pub fn has_accepted(&self) -> bool {
        self.solutions.iter().any(|it| it.category == Category::Accepted && it.subtask_folder.is_none())
    }

    /// A subtask's solutions have its `prefix` in their names.
    fn add_folder(&mut self, folder: &Path, prefix: Option<&str>) -> Result<()> {
        let settings = Settings::load(folder)?;
        // A subtask without a maze.toml of its own reads the problem's, whose scores are not about its solutions.
        let mut scores = settings.config.scores.clone();
        scores.retain(|_, _| prefix.is_none() || settings.folder() == folder);
        let full_name = |name: &str| prefix.map_or(name.to_owned(), |prefix| format!("{prefix}/{name}"));

        let mut candidates = Vec::new();
        for category in Category::ALL {
            let paths = visible_entries(&folder.join(SUBMISSIONS).join(category.folder_name()))?;
            candidates.extend(paths.into_iter().map(|path| (category, path)));
        }
        for path in visible_entries(&folder.join(SUBMISSIONS))? {
            if !Category::ALL.iter().any(|category| path.ends_with(category.folder_name())) {
                self.skipped.push(full_name(&shown(path.file_name().unwrap_or_default())));
            }
        }
        for (category, path) in candidates {
            let key = format!("{}/{}", category.folder_name(), path.file_name().unwrap_or_default().to_string_lossy());
            let name = full_name(&printable(&key));
            if let Some(copy) = JudgeCopy::read(&path)? {
                let subtask_folder = prefix.map(|_| folder.to_owned());
                let (score, settings) = (scores.remove(&key), settings.clone());
                self.solutions.push(Submission { path, key, name, category, score, subtask_folder, settings, copy });
            } else if !is_compiled_program(&path) {
                self.skipped.push(name);
            }
        }
        if let Some(key) = scores.keys().next() {
            anyhow::bail!(
                "[scores] in {} has \"{}\", but {SUBMISSIONS} has no such solution. Write its folder and its name, as \
                 in \"partially_accepted/slow.cpp\"",
                shown(settings.file.as_deref().unwrap_or(folder).as_os_str()),
                printable(key),
            );
        }
        if prefix.is_none() && !self.has_accepted() {
            self.add_saved_solution(settings)?;
        }
        Ok(())
    }

    fn add_saved_solution(&mut self, settings: Settings) -> Result<()> {
        let Some(crate::judge::Solution::Source(path)) = settings.solution().map(|saved| saved.solution) else {
            return Ok(());
        };
        // It is often the solution that was tested last, and that may be one of the wrong ones.
        let real_path = path.canonicalize().ok();
        if self.solutions.iter().any(|it| it.path.canonicalize().ok() == real_path) {
            return Ok(());
        }
        if let Some(copy) = JudgeCopy::read(&path)? {
            let key = format!("accepted/{}", path.file_name().unwrap_or_default().to_string_lossy());
            let name = printable(&key);
            let category = Category::Accepted;
            let solution = Submission { path, key, name, category, score: None, subtask_folder: None, settings, copy };
            self.solutions.insert(0, solution);
        }
        Ok(())
    }
}

fn is_compiled_program(path: &Path) -> bool {
    path.is_file() && !is_source(path) && workspace::read_bytes(path).is_ok_and(|bytes| bytes.contains(&0))
}

/// What a folder contains, in order, without hidden files and editors' backups. A missing folder contains nothing.
fn visible_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let entries = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.with_context(|| format!("cannot list {}", shown(folder.as_os_str())))?;
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        !name.starts_with(b".") && !name.ends_with(b"~")
    });
    paths.sort();
    Ok(paths)
}

fn shown(name: &OsStr) -> String {
    printable(&name.to_string_lossy())
}
