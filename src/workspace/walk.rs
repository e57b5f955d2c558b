//! Finding the files of a folder.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::config;

/// What a file is to us, by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Maze,
    Answers,
    Config,
    IgnoreRules,
}

impl FileKind {
    pub fn of(path: &Path) -> Option<Self> {
        let is = |extension: &str| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension));
        match path.file_name().and_then(OsStr::to_str) {
            Some(config::FILE_NAME) => Some(Self::Config),
            Some(".gitignore" | ".ignore") => Some(Self::IgnoreRules),
            _ if is("maze") => Some(Self::Maze),
            _ => is("ans").then_some(Self::Answers),
        }
    }
}

#[derive(Default)]
pub struct Found {
    /// In the order of their names.
    pub mazes: Vec<PathBuf>,
    pub configs: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
    /// What could not be listed.
    pub errors: Vec<ignore::Error>,
}

/// Skips what is hidden or ignored. Links to folders are not followed, so a loop cannot trap it.
pub fn walk(root: &Path) -> Found {
    let mut found = Found::default();
    for entry in ignore::WalkBuilder::new(root).require_git(false).sort_by_file_name(Ord::cmp).build() {
        match entry {
            Err(error) => found.errors.extend(error.is_io().then_some(error)),
            Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_dir()) => found.folders.push(entry.into_path()),
            Ok(entry) => match FileKind::of(entry.path()).filter(|_| entry.path().is_file()) {
                Some(FileKind::Maze) => found.mazes.push(entry.into_path()),
                Some(FileKind::Config) => found.configs.push(entry.into_path()),
                _ => {}
            },
        }
    }
    found
}
