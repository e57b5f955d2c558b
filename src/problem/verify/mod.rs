//! Runs a contest's solutions on its test files, to see that each gets the verdict and the score that it should.

mod mismatch;
mod runs;

use std::path::PathBuf;

pub use mismatch::Mismatch;
pub use runs::{CannotRun, FileResult, Runs, Verdict, run};

use super::contest::{Contest, DEFAULT_MEMORY_MIB, TestFile};
use super::submissions::{Category, Submission};
use crate::budget::Cancel;
use crate::judge::{self, Build, JudgeError, Outcome, Solution, StressReport};
use crate::parallel;

pub struct Progress<'a> {
    /// Called from any thread, once for each build and each file, with a description of that step.
    pub on_step: &'a (dyn Fn(String) + Sync),
    pub cancel: Cancel,
}

/// What one solution did.
pub struct Verified<'a> {
    pub solution: &'a Submission,
    pub runs: Runs,
    /// `None` if no subtask has a score.
    pub score: Option<u64>,
    /// `None` if it did what it should.
    pub mismatch: Option<Mismatch>,
    /// What `stress` found for a solution that should be rejected, but passes every file.
    pub stress_report: Option<StressReport>,
    /// For an accepted solution that fails: the source to give to `stress`, if that shows the same failure.
    pub source_for_stress: Option<PathBuf>,
}

pub fn verify<'a>(contest: &'a Contest, progress: &Progress) -> Result<Vec<Verified<'a>>, JudgeError> {
    let solutions = &contest.submissions.solutions;
    let builds = parallel::map(0..solutions.len(), |index| runs::build(&solutions[index], progress));
    let mut all = Vec::new();
    for (solution, build) in solutions.iter().zip(builds) {
        let (runs, mismatch) = match runs::run_built(solution, build, contest, progress)? {
            Ok(runs) => {
                let mismatch = Mismatch::find(solution, &runs, contest);
                (runs, mismatch)
            }
            Err(why) => (Runs::default(), Some(Mismatch::CannotRun(why))),
        };
        let score = contest.is_scored().then(|| runs.score(contest));
        let mut verified = Verified { solution, runs, score, mismatch, stress_report: None, source_for_stress: None };
        match verified.mismatch {
            _ if !solution.path.is_file() => {}
            Some(Mismatch::PassesEveryFile) => verified.stress_report = stress(solution, progress)?,
            Some(Mismatch::WrongVerdict { file }) if solution.category == Category::Accepted => {
                let fails = fails_under_stress(solution, &contest.files[file], progress)?;
                verified.source_for_stress = fails.then(|| solution.path.clone());
            }
            _ => {}
        }
        all.push(verified);
    }
    Ok(all)
}

/// What may go wrong on a judge, even if every solution did what it should.
pub fn warnings(all: &[Verified], contest: &Contest) -> Vec<String> {
    let mut warnings = Vec::new();
    if !contest.submissions.has_accepted() {
        warnings.push(
            "no solution is accepted, so nothing shows that these tests can be passed in time. Put one in \
             submissions/accepted."
                .into(),
        );
    }
    for verified in all.iter().filter(|verified| verified.solution.category == Category::Accepted) {
        let unlimited = verified.runs.iter().filter(|&(file, _)| contest.files[file].limits.memory_mib.is_none());
        let peak_mib = unlimited.map(|(_, result)| result.peak_memory >> 20).max().unwrap_or(0);
        if peak_mib >= DEFAULT_MEMORY_MIB.into() {
            warnings.push(format!(
                "{} uses {peak_mib} MiB of memory, but the Hydro judge allows {DEFAULT_MEMORY_MIB} MiB by default. \
                 Set limits.memory-mib in maze.toml.",
                verified.solution.name
            ));
        }
    }
    warnings
}

fn stress(solution: &Submission, progress: &Progress) -> Result<Option<StressReport>, JudgeError> {
    (progress.on_step)(format!("looking for a case that rejects {}", solution.name));
    let (source, settings) = (Solution::Source(solution.path.clone()), &solution.settings);
    let mut request = settings.stress_request(source, settings.folder().into(), &progress.cancel);
    request.time_limit = Some(settings.config.limits.time_limit());
    let report = judge::stress(&request, &mut |_| {})?;
    Ok(Some(report).filter(|report| report.outcome != Outcome::BuildFailed))
}

/// `stress` builds with other flags, and puts the file in the judge's exact form, so the solution may pass there.
fn fails_under_stress(solution: &Submission, file: &TestFile, progress: &Progress) -> Result<bool, JudgeError> {
    let (source, settings) = (Solution::Source(solution.path.clone()), &solution.settings);
    let Build::Ready(program) = judge::build(&source, settings.folder(), &settings.config, &progress.cancel)? else {
        return Ok(false);
    };
    Ok(runs::run_once(&program, file, file.input().as_bytes(), 1, &progress.cancel)?.verdict != Verdict::Accepted)
}
