//! Tests the user's own program. Every call blocks until it is done or cancelled.
//!
//! [`stress`] serves the command line and the server. Its steps are `build`, `search` for a failure, `reduce` it, find
//! its `causes`, and write the `message`.

mod batch;
mod build;
mod causes;
mod error;
mod examine;
mod explanation;
mod fault;
mod file_run;
mod given;
mod hard_cases;
mod language;
mod limits;
mod message;
mod missing_prunes;
mod process;
mod reduce;
mod report;
mod runner;
mod search;
mod solution;
mod steps;
mod trace;
mod workload;

use std::path::PathBuf;
use std::time::Duration;

pub use build::{Build, Program, build, build_submission, java_file_stem};
pub use error::JudgeError;
use examine::Examiner;
pub use file_run::run_on_file;
pub use given::GivenFile;
use hard_cases::HardCases;
pub use language::Language;
pub use limits::UsedLimits;
pub use process::supervise;
pub use report::{FailedCase, Outcome, SourceNote, StressReport};
use runner::Runner;
use search::Search;
pub use solution::{Solution, is_source};
use steps::ProgressReporter;
pub use steps::StressProgress;

use crate::budget::{Budget, Cancel};
use crate::config::Config;
use crate::generate::Generator;

pub const DEFAULT_SEED: u64 = 1;

#[derive(Clone)]
pub struct StressRequest {
    pub solution: Solution,
    /// Relative paths start here, and a command runs here.
    pub folder: PathBuf,
    pub config: Config,
    /// The maze.toml that `config` came from.
    pub settings_file: Option<PathBuf>,
    /// Overrides `limits.time-ms`.
    pub time_limit: Option<Duration>,
    /// Tried first, each in a run of its own.
    pub given: Vec<GivenFile>,
    pub seed: u64,
    pub cancel: Cancel,
}

pub fn stress(request: &StressRequest, on_step: &mut dyn FnMut(StressProgress)) -> Result<StressReport, JudgeError> {
    let StressRequest { solution, folder, config, cancel, .. } = request;
    let budget = Budget::new(Duration::MAX).with_cancel(cancel.clone());
    let mut generator = Generator::new(request.seed, &config.limits, &budget).map_err(JudgeError::Limits)?;
    let mut steps = ProgressReporter::new(on_step);
    let name = solution.name(folder);
    let limits = UsedLimits::of(request);

    let hard_cases = HardCases::new(request.seed, &config.limits);
    if matches!(solution, Solution::Source(_)) {
        hard_cases.make_in_background();
    }
    steps.say("building");
    let program = match build::build_with_debug_build(solution, folder, config, cancel)? {
        Build::Ready(program) => program,
        Build::Failed(failure) => return Ok(message::build_failure(failure)),
    };
    let mut examiner = Examiner::new(Runner::new(&program, &config.limits, limits.stop_after(), cancel));
    let mut found = Search::new(&mut examiner, &limits, &mut generator, &budget, &mut steps).run(
        &request.given,
        request.seed,
        &hard_cases,
    )?;

    let mut report = if let Some(failure) = found.failure.take() {
        let failure = reduce::reduce(failure, &examiner, &mut generator, &mut steps)?;
        steps.say("looking for the cause");
        let diagnosis = causes::diagnose_failure(&failure, &found, &examiner, &budget)?;
        message::failure(&name, &failure, &found, diagnosis, &limits, examiner.runner)
    } else {
        steps.say("looking for what may fail on a judge");
        let diagnosis = causes::diagnose_pass(&found, &examiner, &limits)?;
        message::pass(&name, &found, &request.given, diagnosis, &examiner)
    };
    message::add_remarks(&mut report, request, found, &limits);
    report.depends_on.clone_from(&program.depends_on);
    if cancel.is_cancelled() {
        return Err(JudgeError::Cancelled);
    }
    tracing::info!(outcome = %report.outcome, causes = ?report.causes, cautions = ?report.cautions, "tested a solution");
    Ok(report)
}
