//! The solutions that go into a package.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::portable_name;
use crate::text::printable;
use crate::workspace;

const ACCEPTED: &str = "accepted";
const VERDICTS: [&str; 4] = [ACCEPTED, "wrong_answer", "time_limit_exceeded", "run_time_error"];

#[derive(Default)]
pub struct Submissions {
    /// Each with its path from the folder `submissions`.
    pub(super) files: Vec<(PathBuf, Vec<u8>)>,
}

impl Submissions {
    /// Those in `submissions/VERDICT` of the problem's folder. Where none is accepted, `solution.source` stands in.
    pub fn read(problem: &Path, solution_source: Option<&str>) -> Result<Self> {
        let mut submissions = Self::default();
        for verdict in VERDICTS {
            let folder = problem.join("submissions").join(verdict);
            if folder.is_dir() {
                submissions.add_folder(&folder, Path::new(verdict))?;
            }
        }
        if let Some(source) = solution_source.map(|source| problem.join(source))
            && source.is_file()
            && !submissions.has_accepted()
        {
            submissions.add_file(&source, Path::new(ACCEPTED))?;
        }
        Ok(submissions)
    }

    pub(super) fn has_accepted(&self) -> bool {
        self.files.iter().any(|(path, _)| path.starts_with(ACCEPTED))
    }

    /// A folder inside is a solution of several files.
    fn add_folder(&mut self, folder: &Path, into: &Path) -> Result<()> {
        let entries = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = entries.with_context(|| cannot_read(folder))?;
        paths.sort();
        for path in paths {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let is_hidden_or_backup = name.starts_with('.') || name.ends_with('~');
            if is_hidden_or_backup {
                continue;
            }
            if path.is_file() {
                self.add_file(&path, into)?;
            } else if path.is_dir() && !path.is_symlink() {
                self.add_folder(&path, &self.free_path(&path, into))?;
            }
        }
        Ok(())
    }

    fn add_file(&mut self, file: &Path, into: &Path) -> Result<()> {
        let bytes = workspace::read_bytes(file).with_context(|| cannot_read(file))?;
        let is_compiled = bytes.contains(&0);
        if !is_compiled {
            self.files.push((self.free_path(file, into), bytes));
        }
        Ok(())
    }

    /// Two names may become one when they are made portable, and a name may lose all but its extension.
    fn free_path(&self, original: &Path, into: &Path) -> PathBuf {
        let mut stem = portable_name(original.file_stem().unwrap_or_default());
        if stem.is_empty() {
            stem.push_str("solution");
        }
        let extension = original.extension().map(|extension| format!(".{}", portable_name(extension)));
        loop {
            let path = into.join(format!("{stem}{}", extension.as_deref().unwrap_or_default()));
            if !self.files.iter().any(|(taken, _)| taken.starts_with(&path)) {
                return path;
            }
            stem.push('_');
        }
    }
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", printable(&path.to_string_lossy()))
}
