//! What `stress` tests, and under which settings. The command and the server both ask here.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{BadSettings, Settings, folder_of};
use crate::budget::{Budget, Cancel};
use crate::judge::{self, GivenFile, Solution, StressRequest};
use crate::parallel;
use crate::solve::solve;
use crate::syntax::Document;

/// The solver's allowance for one given case. It is counted work, so that the result is the same on every machine.
const SOLVER_WORK: u64 = 500_000_000;

impl Settings {
    /// The settings, `[languages]` included, that a solution or a folder of them is tested under. They are those of its
    /// own folder, else of the one where the user asked, else of the cases. In this order, adding the cases of an easy
    /// subtask cannot turn a failure into a pass. The solution's relative paths start from `folder`.
    pub fn for_solution(
        solution: &Solution,
        folder: &Path,
        asked_in: &Path,
        cases_folder: Option<&Path>,
    ) -> Result<Self, BadSettings> {
        let path = match solution {
            Solution::Source(path) => folder.join(path),
            Solution::Command(_) => folder.into(),
        };
        let own = if path.is_dir() { &path } else { folder_of(&path) };
        let mut folders = [own, asked_in].into_iter().chain(cases_folder);
        Self::load(folders.find(|folder| Self::lenient(folder).file.is_some()).unwrap_or(asked_in))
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
