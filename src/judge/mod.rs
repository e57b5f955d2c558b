//! Tests the user's own program. Every call blocks until it is done or cancelled.
//!
//! [`stress`] is the one entry for the command line and the server. It goes through `build`, `search` for a failure,
//! `reduce` it, look for its `causes`, and `explain`.

mod build;
mod causes;
mod error;
mod examine;
mod explain;
mod fault;
mod given;
mod language;
mod process;
mod prunes;
mod reduce;
mod report;
mod runner;
mod search;
mod solution;
mod steps;
mod trace;
pub mod verify;

use std::path::PathBuf;
use std::time::Duration;

use build::Build;
pub use error::JudgeError;
use examine::Examiner;
pub use given::GivenFile;
pub use process::supervise;
pub use report::{FailedCase, Outcome, SourceNote, StressReport};
use runner::Runner;
use search::Search;
pub use solution::{Solution, is_source};
use steps::Steps;
pub use steps::StressStep;

use crate::budget::{Budget, Cancel};
use crate::config::Config;
use crate::generate::Generator;
use crate::maze::Limits;

pub const DEFAULT_SEED: u64 = 1;
/// That of HDU 1010.
const JUDGE_TIME_LIMIT: Duration = Duration::from_secs(1);
/// Twice the judge's, because the user's machine may be the slower one.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(2);

pub struct StressRequest {
    pub solution: Solution,
    /// That of maze.toml. Relative paths start here, and a command runs here.
    pub folder: PathBuf,
    pub config: Config,
    /// In place of `limits.time-ms`.
    pub time_limit: Option<Duration>,
    /// Tried first, each in a run of its own.
    pub given: Vec<GivenFile>,
    pub seed: u64,
    pub cancel: Cancel,
}

pub fn stress(request: &StressRequest, on_step: &mut dyn FnMut(StressStep)) -> Result<StressReport, JudgeError> {
    let StressRequest { solution, folder, config, cancel, .. } = request;
    let limits = &config.limits;
    let budget = Budget::new(Duration::MAX).with_cancel(cancel.clone());
    let mut generator = Generator::new(request.seed, limits, &budget).map_err(JudgeError::Limits)?;
    let mut steps = Steps::new(on_step);

    steps.say("building");
    let program = match build::build(solution, folder, config, cancel)? {
        Build::Ready(program) => program,
        Build::Failed(failure) => return Ok(explain::build_failure(failure)),
    };
    let time_limit = request.time_limit.or(limits.time).unwrap_or(DEFAULT_TIME_LIMIT);
    let mut examiner = Examiner::new(Runner::new(&program, limits, time_limit, cancel));
    let mut found =
        Search::new(&mut examiner, &mut generator, &budget, &mut steps).run(&request.given, request.seed)?;

    let mut report = if let Some(failure) = found.failure.take() {
        let failure = reduce::reduce(failure, &examiner, &mut generator, &mut steps)?;
        steps.say("looking for the cause");
        let diagnosis = causes::of_failure(&failure, &examiner, found.missing_prunes.take(), &budget)?;
        explain::failure(&failure, diagnosis, examiner.runner)
    } else {
        steps.say("looking for what may fail on a judge");
        let diagnosis = causes::of_pass(&found.sample, &examiner, &budget)?;
        explain::pass(&found, &request.given, diagnosis, &examiner)
    };
    explain::add_circumstances(&mut report, request, found);
    if cancel.is_cancelled() {
        return Err(JudgeError::Cancelled);
    }
    tracing::info!(outcome = %report.outcome, causes = ?report.causes, cautions = ?report.cautions, "tested a solution");
    Ok(report)
}

/// The CPU time that a judge allows for one file.
fn judge_time_limit(limits: &Limits) -> Duration {
    limits.time.unwrap_or(JUDGE_TIME_LIMIT)
}
