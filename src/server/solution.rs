//! Running the user's own solution, which happens only when a trusted client asks.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::Url;

use super::buffer::Buffer;
use super::errors::refusal;
use super::failures::Failures;
use super::neighbours::config_place;
use super::progress::{Progress, Report};
use super::protocol::{Run, RunSolutionParams, SavedSolution};
use super::session::Session;
use super::snapshot::Snapshot;
use super::tasks::{CancelOnDrop, blocking};
use crate::config::update::with_solution;
use crate::judge::old::{self as judge, Failure, Outcome, Solution};
use crate::pool::Patience;
use crate::solve::Cancel;
use crate::text::counted;
use crate::text::sentence;
use crate::workspace::{ConfigFile, update_config};

const TIME_LIMIT: Duration = Duration::from_secs(2);
const WAIT_FOR_VERDICTS: Duration = Duration::from_secs(10);
const SEED: u64 = 1;

pub fn saved(snapshot: &Snapshot) -> Result<SavedSolution> {
    let path = config_place(snapshot.saved_path()?);
    Ok(SavedSolution { command: command_in(&path)?, config_uri: Url::from_file_path(path).ok() })
}

pub fn save(snapshot: &Snapshot, command_line: &str) -> Result<SavedSolution> {
    let words =
        shell_words::split(command_line).map_err(|_| refusal("a quote is not closed. Type the command again"))?;
    if words.is_empty() {
        return Err(refusal("the command is empty. Name a program, such as ./a.out"));
    }
    update_config(&config_place(snapshot.saved_path()?), |text| with_solution(text, &words)).map_err(refusal)?;
    saved(snapshot)
}

fn command_in(config: &Path) -> Result<Option<Vec<String>>> {
    let file = config.is_file().then(|| ConfigFile::read(config)).transpose();
    let file = file.map_err(|error| refusal(format!("cannot read maze.toml: {error}. Check its permissions")))?;
    Ok(file.and_then(|file| file.config.solution))
}

pub async fn run(session: &Session, params: RunSolutionParams) -> Result<Run> {
    if !session.abilities.is_trusted {
        return Err(refusal("nothing is run in an untrusted workspace. Trust it first, or use `maze-lsp stress`"));
    }
    let buffer = session.require(&params.text_document.uri)?;
    let first = Report { percentage: 0, message: "the cases of this file".into() };
    let progress = Progress::begin(session, params.work_done_token, "Running the solution", first);
    let (snapshot, guard) = (buffer.snapshot(), CancelOnDrop::default());
    let cancel = guard.0.clone();
    let job = move || {
        let solution = agreed_solution(&snapshot, params.command, cancel)?;
        on_file(&solution, &buffer, &snapshot)?.map_or_else(|| on_generated(&solution, &snapshot, &progress), Ok)
    };
    blocking(job).await?
}

fn agreed_solution(snapshot: &Snapshot, command: Vec<String>, cancel: Cancel) -> Result<Solution> {
    let config = config_place(snapshot.saved_path()?);
    if command_in(&config)?.as_ref() != Some(&command) {
        return Err(refusal("the command in maze.toml is not the one you agreed to. Check it, and run again"));
    }
    Ok(Solution { command, folder: config.with_file_name(""), time_limit: TIME_LIMIT, cancel })
}

/// `None` if it passes.
fn on_file(solution: &Solution, buffer: &Buffer, snapshot: &Snapshot) -> Result<Option<Run>> {
    snapshot.wait_for_verdicts(Patience::UntilDone, WAIT_FOR_VERDICTS);
    let file = snapshot.entries();
    let wrong = solution.check(&file).map_err(refusal)?;
    let failures = Arc::new(Failures::new(&file, &wrong));
    buffer.update(|snapshot| snapshot.failures = failures);
    let message = format!(
        "The solution fails {} of {}. See the marks.{}",
        wrong.len(),
        counted(file.len(), "case"),
        left_out(snapshot)
    );
    Ok((!wrong.is_empty()).then_some(Run::WrongCases { message }))
}

fn left_out(snapshot: &Snapshot) -> String {
    match snapshot.tally().invalid {
        0 => String::new(),
        broken => format!(" Not run until mended: {}.", counted(broken, "broken case")),
    }
}

fn on_generated(solution: &Solution, snapshot: &Snapshot, progress: &Progress) -> Result<Run> {
    let own = format!("this file's {}", counted(snapshot.slots().iter().flatten().count(), "case"));
    let mut percentage = 0;
    let mut report = |step: judge::Progress| {
        let message = match step {
            judge::Progress::Testing { percent, passed } => {
                percentage = percent;
                format!("{} passed", counted(passed, "generated case"))
            }
            judge::Progress::Shrinking { cells, .. } => format!("shrinking a failure, now {}", counted(cells, "cell")),
        };
        progress.report(Report { percentage, message });
    };
    match solution.stress(&[], &snapshot.context().config.limits, SEED, &mut report).map_err(refusal)? {
        Outcome::Passed { cases } => {
            let message =
                format!("The solution passed {own} and {}.{}", counted(cases, "generated case"), left_out(snapshot));
            Ok(Run::Passed { message })
        }
        Outcome::Failed(Failure { cases, wrong }) => {
            let place = match cases.len() {
                1 => "a generated case".into(),
                count => format!("case {} of {count} generated ones", wrong.case + 1),
            };
            let message =
                format!("The solution passes {own}, but fails {place}. {}{}", sentence(wrong), left_out(snapshot));
            Ok(Run::CounterExample { message, counter_example: cases.iter().map(|it| it.maze.to_string()).collect() })
        }
    }
}
