//! Which files a walk skips: hidden ones, and those in .ignore, .gitignore and git's other lists.
//!
//! The `ignore` crate matches the patterns, but the files are read here, because it would wait for ever on a pipe.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::read::read_if_present;

/// The rules for the entries of one folder. Paths are absolute and without links, as git sees them.
#[derive(Clone)]
pub struct IgnoreRules {
    /// From .ignore files, outermost first. These win over git's.
    plain: Vec<Arc<Gitignore>>,
    /// From git's lists, outermost first.
    git: Vec<Arc<Gitignore>>,
    /// The user's own list for all repositories.
    global: Arc<Gitignore>,
}

impl IgnoreRules {
    /// The rules that the folders above `folder` make.
    pub fn above(folder: &Path) -> Self {
        let (global, _) = Gitignore::global();
        let mut rules = Self { plain: Vec::new(), git: Vec::new(), global: Arc::new(global) };
        let ancestors: Vec<&Path> = folder.ancestors().skip(1).collect();
        for ancestor in ancestors.into_iter().rev() {
            rules.enter(ancestor, |name| ancestor.join(name).exists());
        }
        rules
    }

    /// Adds the rules of a folder. `has` says whether it has an entry of some name.
    pub fn enter(&mut self, folder: &Path, has: impl Fn(&str) -> bool) {
        if has(".git") {
            // Git reads no .gitignore above the root of a repository.
            self.git.clear();
            self.git.extend(read_list(folder, &git_folder(folder).join("info/exclude")));
        }
        if has(".gitignore") {
            self.git.extend(read_list(folder, &folder.join(".gitignore")));
        }
        if has(".ignore") {
            self.plain.extend(read_list(folder, &folder.join(".ignore")));
        }
    }

    pub fn skips(&self, path: &Path, is_folder: bool) -> bool {
        let lists = self.plain.iter().rev().chain(self.git.iter().rev()).chain([&self.global]);
        match lists.map(|list| list.matched(path, is_folder)).find(|found| !found.is_none()) {
            Some(found) => found.is_ignore(),
            None => path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")),
        }
    }
}

/// In a worktree or a submodule, `.git` is a file that names the real folder.
fn git_folder(repository: &Path) -> PathBuf {
    let dot_git = repository.join(".git");
    let Some(pointer) = text_of(&dot_git) else { return dot_git };
    let own = repository.join(pointer.trim_start_matches("gitdir:").trim());
    match text_of(&own.join("commondir")) {
        Some(shared) => own.join(shared.trim()),
        None => own,
    }
}

fn read_list(folder: &Path, list: &Path) -> Option<Arc<Gitignore>> {
    let mut builder = GitignoreBuilder::new(folder);
    for line in text_of(list)?.trim_start_matches('\u{FEFF}').lines() {
        // Git too skips a pattern that it cannot understand.
        _ = builder.add_line(None, line);
    }
    builder.build().ok().map(Arc::new)
}

fn text_of(path: &Path) -> Option<String> {
    Some(read_if_present(path).ok()??.text)
}
