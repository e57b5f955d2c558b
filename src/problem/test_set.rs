//! The test files that some paths stand for, and the cases that a solution reads of each.

use std::io;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::answers::unused_answers;
use super::names::{FileKind, folder_of};
use super::settings::{BadSettings, Settings};
use super::walk::{SetWarning, walk};
use crate::maze::Limits;
use crate::syntax::{Case, Document};
use crate::workspace::config_path;

#[derive(Default)]
pub struct TestSet {
    /// The files named, and the tests in the folders named, each once.
    pub files: Vec<PathBuf>,
    /// Each maze.toml in the folders named, and the nearest one above each path.
    pub settings_files: Vec<PathBuf>,
    /// The folders named that have no test.
    pub empty_folders: Vec<PathBuf>,
    /// The folders that could not be listed.
    pub errors: Vec<(PathBuf, io::Error)>,
    pub warnings: Vec<SetWarning>,
}

/// The files that share their nearest maze.toml, or that have none.
pub struct Subtask {
    pub settings: Settings,
    pub files: Vec<PathBuf>,
}

impl TestSet {
    /// A path that is not a folder is taken as it is, even if it is `-` or does not exist.
    pub fn find(paths: &[PathBuf]) -> Self {
        let mut set = Self::default();
        let mut folders = Vec::new();
        for path in paths {
            if path != Path::new("-") && path.is_dir() {
                folders.push(path.as_path());
                set.add_folder(path);
            } else {
                folders.push(folder_of(path));
                set.files.push(path.clone());
            }
        }
        folders.dedup();
        set.settings_files.extend(folders.into_iter().filter_map(config_path));
        remove_repeats(&mut set.settings_files, |file| file);
        if paths.len() > 1 {
            remove_repeats(&mut set.files, |file| file);
            remove_repeats(&mut set.warnings, |warning| &warning.file);
            // A shell's `data/*` names the answers too. They are read with their inputs.
            let (answers, inputs): (Vec<_>, Vec<_>) = set.files.iter().cloned().partition(|file| is_answers(file));
            let unused: FxHashSet<&PathBuf> = unused_answers(&answers, &inputs).into_iter().collect();
            set.files.retain(|file| !is_answers(file) || unused.contains(file));
        }
        set
    }

    fn add_folder(&mut self, folder: &Path) {
        let found = walk(folder);
        if found.tests.is_empty() {
            self.empty_folders.push(folder.into());
        }
        self.files.extend(found.tests.into_iter().map(without_dot));
        self.settings_files.extend(found.configs);
        self.errors.extend(found.errors);
        self.warnings.extend(found.warnings.into_iter().map(|it| SetWarning { file: without_dot(it.file), ..it }));
    }

    /// Each once. A bad `tests.files` leaves files out of the set, so these count even where no test is found.
    pub fn bad_settings(&self) -> Vec<BadSettings> {
        let mut all = Vec::new();
        for bad in self.settings_files.iter().flat_map(|file| Settings::lenient(folder_of(file)).errors) {
            if !all.contains(&bad) {
                all.push(bad);
            }
        }
        all
    }

    /// In the order of their first files.
    pub fn subtasks(&self) -> Result<Vec<Subtask>, BadSettings> {
        let mut subtasks = Vec::new();
        let mut places = FxHashMap::default();
        for files in self.files.chunk_by(|a, b| a.parent() == b.parent()) {
            let settings = Settings::load(folder_of(&files[0]))?;
            let place = *places.entry(settings.file.clone()).or_insert(subtasks.len());
            if place == subtasks.len() {
                subtasks.push(Subtask { settings, files: Vec::new() });
            }
            subtasks[place].files.extend_from_slice(files);
        }
        Ok(subtasks)
    }
}

/// The cases that a solution reads: those before `0 0 0`, or only the first under `tests.one-case`.
pub fn cases_read<'a>(document: &'a Document, limits: &Limits) -> &'a [Case] {
    let cases = document.cases();
    if limits.one_case { &cases[..cases.len().min(1)] } else { cases }
}

fn is_answers(path: &Path) -> bool {
    FileKind::of(path) == FileKind::Answers
}

/// `a.maze` for `./a.maze`.
fn without_dot(path: PathBuf) -> PathBuf {
    path.strip_prefix(".").ok().filter(|&short| short != Path::new("-")).map(PathBuf::from).unwrap_or(path)
}

fn remove_repeats<T>(items: &mut Vec<T>, path: impl Fn(&T) -> &PathBuf) {
    let mut seen = FxHashSet::default();
    items.retain(|item| seen.insert(std::path::absolute(path(item)).unwrap_or_else(|_| path(item).clone())));
}
