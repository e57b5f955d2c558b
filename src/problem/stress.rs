//! What `stress` tests, and under which settings. The command and the server both ask here.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{BadSettings, Settings};
use crate::budget::{Budget, Cancel};
use crate::judge::{self, GivenFile, Solution, StressRequest};
use crate::parallel;
use crate::solve::solve;
use crate::syntax::Document;

/// The solver's allowance for one given case. It is counted work, so that the result is the same on every machine.
const SOLVER_WORK: u64 = 500_000_000;

impl Settings {
    /// Those of the first folder that has a maze.toml. The solution's folder should come before that of its cases, so
    /// that adding the cases of an easy subtask cannot turn a failure into a pass.
    pub fn of_first<'a>(folders: impl IntoIterator<Item = &'a Path>) -> Result<Self, BadSettings> {
        let with_file = folders.into_iter().find(|folder| Self::lenient(folder).file.is_some());
        Self::load(with_file.unwrap_or(Path::new(".")))
    }

    /// With no given cases. The solution's relative paths start from `folder`.
    pub fn stress_request(&self, solution: Solution, folder: PathBuf, cancel: &Cancel) -> StressRequest {
        StressRequest {
            solution,
            folder,
            config: self.config.clone(),
            settings_file: self.file.clone(),
            time_limit: None,
            given: Vec::new(),
            seed: judge::DEFAULT_SEED,
            cancel: cancel.clone(),
        }
    }
}

/// The cases of a file, with the solver's answers.
pub fn given_file(name: String, document: &Document, cancel: &Cancel) -> GivenFile {
    let budget = Budget::new(Duration::MAX).with_work(SOLVER_WORK).with_cancel(cancel.clone());
    let cases = document.cases();
    let answers = parallel::map(0..cases.len(), |index| solve(cases[index].maze()?, &budget).answer());
    GivenFile::new(name, document, |index| answers[index])
}

/// Every source below a folder, in order. Only hidden files are left out, because git often ignores homework.
pub fn sources_in(folder: &Path) -> Result<Vec<PathBuf>, ignore::Error> {
    let mut walk = ignore::WalkBuilder::new(folder);
    walk.standard_filters(false).hidden(true).sort_by_file_path(Path::cmp);
    let mut paths =
        walk.build().map(|entry| Ok(entry?.into_path())).collect::<Result<Vec<PathBuf>, ignore::Error>>()?;
    paths.retain(|path| judge::is_source(path) && !path.is_dir());
    Ok(paths)
}
