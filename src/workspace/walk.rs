//! Finding the files of a folder.

use std::ffi::{OsStr, OsString};
use std::fs::FileType;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::config_file::absolute_folder;
use super::ignore_rules::IgnoreRules;
use super::inputs::{FileKind, TestFiles, is_in_file};
use crate::config;

/// Every path begins with the root as it was given. They are in the order of their names, 2.in before 10.in.
#[derive(Default)]
pub struct Found {
    /// The .maze files, and what `tests.files` matches.
    pub inputs: Vec<PathBuf>,
    /// The .in files that are not among the inputs.
    pub in_files: Vec<PathBuf>,
    pub configs: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
    /// The folders that could not be listed.
    pub errors: Vec<(PathBuf, io::Error)>,
}

impl Found {
    /// The files that a folder stands for on the command line.
    pub fn into_test_set(self) -> Vec<PathBuf> {
        if self.inputs.is_empty() { self.in_files } else { self.inputs }
    }
}

/// Skips what is hidden or ignored. Links to folders below the root are not followed, so a loop cannot trap it.
pub fn walk(root: &Path) -> Found {
    walk_within(root, root)
}

/// The part of `walk(root)` that lies at and below `folder`.
pub fn walk_within(root: &Path, folder: &Path) -> Found {
    let mut found = Found::default();
    match Folder::reach(root, folder) {
        Ok(Some(folder)) => folder.visit(&mut found),
        Ok(None) => {}
        Err(error) => found.errors.push((folder.into(), error)),
    }
    found
}

/// Whether `walk(root)` would pass over a file or a folder.
pub fn is_skipped(root: &Path, path: &Path) -> bool {
    if path == root {
        return false;
    }
    let Some(name) = path.file_name() else { return true };
    let Ok(Some(mut parent)) = Folder::reach(root, path.parent().unwrap_or(root)) else { return true };
    parent.read_own_rules_from_disk();
    parent.skips(name, path.is_dir())
}

/// A folder, with the rules that reach it from above.
struct Folder {
    /// Beginning with the root as it was given.
    path: PathBuf,
    /// As `tests.files` sees it.
    absolute: PathBuf,
    /// As git sees it, without links.
    real: PathBuf,
    ignore_rules: Rc<IgnoreRules>,
    test_files: Rc<TestFiles>,
}

impl Folder {
    fn root(path: &Path) -> io::Result<Self> {
        let absolute = absolute_folder(path)?;
        let real = absolute.canonicalize()?;
        let ignore_rules = Rc::new(IgnoreRules::above(&real));
        let test_files = Rc::new(absolute.parent().map(TestFiles::at).unwrap_or_default());
        Ok(Self { path: path.into(), absolute, real, ignore_rules, test_files })
    }

    /// Goes down from `root` to `path` and lists nothing. `None` if a walk would not get there.
    fn reach(root: &Path, path: &Path) -> io::Result<Option<Self>> {
        let Ok(names) = path.strip_prefix(root) else { return Ok(None) };
        let mut folder = Self::root(root)?;
        for name in names {
            folder.read_own_rules_from_disk();
            if folder.skips(name, true) || folder.path.join(name).is_symlink() {
                return Ok(None);
            }
            folder = folder.child(name);
        }
        Ok(Some(folder))
    }

    fn child(&self, name: &OsStr) -> Self {
        Self {
            path: self.path.join(name),
            absolute: self.absolute.join(name),
            real: self.real.join(name),
            ignore_rules: self.ignore_rules.clone(),
            test_files: self.test_files.clone(),
        }
    }

    fn read_own_rules_from_disk(&mut self) {
        let path = self.path.clone();
        self.read_own_rules(|name| path.join(name).exists());
    }

    /// `has` says whether this folder has an entry of some name.
    fn read_own_rules(&mut self, has: impl Fn(&str) -> bool) {
        Rc::make_mut(&mut self.ignore_rules).enter(&self.real, &has);
        if has(config::FILE_NAME) {
            Rc::make_mut(&mut self.test_files).add(&self.absolute.join(config::FILE_NAME));
        }
    }

    fn skips(&self, name: &OsStr, is_folder: bool) -> bool {
        self.ignore_rules.skips(&self.real.join(name), is_folder)
    }

    fn visit(mut self, found: &mut Found) {
        let entries = match list(&self.path) {
            Ok(entries) => entries,
            Err(error) => return found.errors.push((self.path, error)),
        };
        found.folders.push(self.path.clone());
        // Asking the list spares four calls to the system for each folder.
        self.read_own_rules(|wanted| entries.iter().any(|(name, _)| name == wanted));
        for (name, file_type) in entries {
            if !file_type.is_dir() {
                self.visit_file(&name, found);
            } else if !self.skips(&name, true) {
                self.child(&name).visit(found);
            }
        }
    }

    fn visit_file(&self, name: &OsStr, found: &mut Found) {
        let list = match FileKind::of(name.as_ref()) {
            Some(FileKind::Maze) => &mut found.inputs,
            Some(FileKind::Config) => &mut found.configs,
            None if !self.test_files.is_empty() && self.test_files.matches(&self.absolute.join(name)) => {
                &mut found.inputs
            }
            None if is_in_file(name.as_ref()) => &mut found.in_files,
            _ => return,
        };
        let path = self.path.join(name);
        if !self.skips(name, false) && path.is_file() {
            list.push(path);
        }
    }
}

fn list(folder: &Path) -> io::Result<Vec<(OsString, FileType)>> {
    let mut entries = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        // This fails only for an entry that has just been deleted.
        if let Ok(file_type) = entry.file_type() {
            entries.push((entry.file_name(), file_type));
        }
    }
    entries.sort_by_cached_key(|(name, _)| (natural_order(name), name.clone()));
    Ok(entries)
}

/// The name with every number padded to one width, so that numbers sort by their value.
fn natural_order(name: &OsStr) -> Vec<u8> {
    const WIDTH: usize = 20;
    let mut key = Vec::new();
    for run in name.as_encoded_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.resize(key.len() + WIDTH.saturating_sub(run.len()), b'0');
        }
        key.extend(run);
    }
    key
}

#[cfg(test)]
mod tests {
    use super::*;

    fn project() -> tempfile::TempDir {
        let root = tempfile::tempdir().unwrap();
        let files = [(".gitignore", "build/\nold.*\n"), ("maze.toml", "tests.files = ['data/**/*.in']")];
        let empty = ["data/10.in", "data/2.in", "data/old.in", "data/Makefile.in", "data/a/1.in", "build/a/b.maze"];
        for (name, text) in files.into_iter().chain(empty.map(|name| (name, ""))) {
            let path = root.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        root
    }

    #[test]
    fn a_part_of_a_walk_follows_the_rules_above_it() {
        let project = project();
        let root = project.path();
        let path = |name: &str| root.join(name);
        assert_eq!(walk_within(root, &path("data")).inputs, ["data/2.in", "data/10.in", "data/a/1.in"].map(path));
        assert!(walk_within(root, &path("build/a")).folders.is_empty());
        assert_eq!(
            ["build/a", "data/old.in", "data/3.in"].map(|name| is_skipped(root, &path(name))),
            [true, true, false]
        );
    }

    #[cfg(unix)]
    #[test]
    fn a_root_that_is_a_link_keeps_its_name() {
        let project = project();
        let elsewhere = tempfile::tempdir().unwrap();
        let link = elsewhere.path().join("link");
        std::os::unix::fs::symlink(project.path(), &link).unwrap();
        assert_eq!(walk(&link).inputs, ["data/2.in", "data/10.in", "data/a/1.in"].map(|name| link.join(name)));
    }
}
