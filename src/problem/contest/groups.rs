//! Sorting the secret files into groups: one for each subtask that has a score, and one for each other folder.

use std::path::{Path, PathBuf};

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::Contest;
use super::test_file::{is_sample, real_folder};
use crate::problem::submissions::{portable_name, unused_name};
use crate::problem::{Settings, TestSet, folder_of, printable_path};

pub struct Group {
    /// Its folder's name in a package. Empty for files without a score that are in no subfolder.
    pub name: String,
    pub score: Option<u32>,
    /// Indices into [`Contest::files`]. Never empty.
    pub files: Vec<usize>,
    /// False if some files of its subtask are not in the contest, so that its score cannot be earned.
    pub is_complete: bool,
    /// Absolute, with links resolved.
    folder: PathBuf,
}

impl Contest {
    pub(super) fn add_groups(&mut self) -> Result<()> {
        // A judge needs secret files, so samples are used if there is nothing else.
        let has_secret_files = self.files.iter().any(|file| !file.is_sample());
        // Each group's folder by the path that the user knows, which may go through a link.
        let mut known_as = Vec::new();
        for (index, file) in self.files.iter().enumerate().filter(|(_, file)| !has_secret_files || !file.is_sample()) {
            let subtask = self.scored_subtask(&file.folder)?.filter(|_| has_secret_files);
            let (folder, score) = subtask.map_or((file.folder.clone(), None), |(folder, score)| (folder, Some(score)));
            if let Some(group) = self.groups.iter_mut().find(|group| group.folder == folder) {
                group.files.push(index);
                continue;
            }
            let depth = file.folder.components().count().saturating_sub(folder.components().count());
            known_as.push(std::path::absolute(&file.path)?.ancestors().nth(depth + 1).unwrap_or(&folder).to_owned());
            self.groups.push(Group { name: String::new(), score, files: vec![index], is_complete: true, folder });
        }
        self.name_groups(&known_as);
        self.compare_with_whole_problem();
        if self.is_scored() {
            for group in self.groups.iter().filter(|group| group.score.is_none()) {
                self.notes.push(format!(
                    "{} earns no points, so a solution can fail it and still get the full score. Move it into a \
                     subtask that has a score.",
                    self.files[group.files[0]].name()
                ));
            }
        }
        Ok(())
    }

    /// The nearest folder of the problem, at or above this one, whose maze.toml gives a score.
    fn scored_subtask(&self, folder: &Path) -> Result<Option<(PathBuf, u32)>> {
        let settings = Settings::load(folder)?;
        if let Some(score) = settings.config.subtask_score {
            return Ok(Some((settings.folder().into(), score)));
        }
        match settings.folder().parent() {
            Some(above) if settings.file.is_some() && !self.problem.folder.starts_with(settings.folder()) => {
                self.scored_subtask(above)
            }
            _ => Ok(None),
        }
    }

    fn name_groups(&mut self, folders: &[PathBuf]) {
        let contains_all = |top: &&Path| folders.iter().all(|folder| folder.starts_with(top));
        let top = folders.first().and_then(|first| first.ancestors().find(contains_all)).unwrap_or(Path::new(""));
        for (index, folder) in folders.iter().enumerate() {
            if folder == top && !self.is_scored() {
                continue;
            }
            let below_top = folder.strip_prefix(top).ok().filter(|_| folder != top).map(Path::as_os_str);
            let mut name = portable_name(below_top.or(folder.file_name()).unwrap_or_default());
            if name.is_empty() {
                name = format!("group{}", index + 1);
            }
            let is_taken = |name: &str| self.groups.iter().any(|group| group.name.eq_ignore_ascii_case(name));
            self.groups[index].name = unused_name(&name, is_taken);
        }
    }

    /// Finds the subtasks that have files outside the contest, or that have a score and no file at all.
    fn compare_with_whole_problem(&mut self) {
        let whole = TestSet::find(std::slice::from_ref(&self.problem.folder));
        let included: FxHashSet<_> =
            self.files.iter().map(|file| (file.folder.clone(), file.path.file_name())).collect();
        let mut with_files: FxHashSet<PathBuf> = self.groups.iter().map(|group| group.folder.clone()).collect();
        for path in whole.files.iter().filter(|path| !is_sample(path)) {
            let folder = real_folder(path);
            if !included.contains(&(folder.clone(), path.file_name()))
                && let Ok(Some((subtask, _))) = self.scored_subtask(&folder)
            {
                self.has_all_scored_files = false;
                for group in self.groups.iter_mut().filter(|group| group.folder == subtask) {
                    group.is_complete = false;
                }
                with_files.insert(subtask);
            }
        }
        for file in whole.settings_files.iter().filter(|_| self.has_all_scored_files) {
            let settings = Settings::lenient(folder_of(file));
            if settings.config.subtask_score.is_some_and(|score| score > 0) && !with_files.contains(settings.folder()) {
                self.errors.push(format!(
                    "error: {} gives a score, but its folder has no test that is not a sample. Add one, or remove \
                     the score.",
                    printable_path(file)
                ));
            }
        }
        if !self.has_all_scored_files {
            self.notes.push("some files of the scored subtasks are left out, so [scores] is not checked.".into());
        }
    }
}
