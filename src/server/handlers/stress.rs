//! `maze/stress` and `maze/runSolution`: testing the user's solution, which happens only when a trusted client asks.

use std::path::{Path, PathBuf};

use serde_json::json;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{Diagnostic, DiagnosticSeverity, Position, ProgressToken, Url};

use super::commands::WORKING_TIME;
use super::solution::Project;
use crate::budget::Cancel;
use crate::judge::{self, GivenFile, JudgeError, Outcome, Solution, SourceNote, StressReport, StressRequest};
use crate::maze::Maze;
use crate::server::diagnostics;
use crate::server::event::{DocumentEvent, Event};
use crate::server::failures::Failures;
use crate::server::lsp::errors::request_failed;
use crate::server::lsp::extensions::{RunSolutionParams, SolutionRun, StressParams, StressResult};
use crate::server::lsp::positions::{Encoding, Text};
use crate::server::lsp::progress::{Progress, ProgressReport};
use crate::server::lsp::uri::saved_path;
use crate::server::session::Session;
use crate::server::snapshot::Snapshot;
use crate::server::tasks::{CancelOnDrop, blocking};
use crate::syntax::Span;
use crate::workspace;

/// A longer input, as that of a time-out, would push the explanation off the screen.
const MOST_INPUT_LINES: usize = 16;

/// One test of a solution, from the request to its marks in the editor.
struct StressRun {
    session: Session,
    /// The file whose cases are tried first.
    tests: Option<Snapshot>,
    progress: Progress,
    cancel: Cancel,
}

pub async fn stress(session: &Session, params: StressParams) -> Result<StressResult> {
    let StressParams { tests, source, command_line, consent, work_done_token } = params;
    let anchor = tests.as_ref().or(source.as_ref()).ok_or_else(|| Error::invalid_params("Give `tests` or `source`."));
    let anchor = saved_path(anchor?)?;
    let source = source.as_ref().map(saved_path).transpose()?;
    let job = move |run: StressRun| {
        let project = Project::of(&anchor)?;
        if project.consent() != consent {
            return Err(request_failed("maze.toml has changed what it runs since you agreed. Check it, and run again"));
        }
        let typed = command_line.as_deref().map(Solution::parse).transpose().map_err(judge_error)?;
        let solution = source.map(Solution::Source).or(typed.clone()).or_else(|| project.solution());
        let solution =
            solution.ok_or_else(|| judge_advice("there is no solution yet. Name a source file or a command"))?;
        let report = run.run(&project, solution);
        if let Some(typed) = typed
            && !report.as_ref().is_err_and(JudgeError::could_not_start)
        {
            project.save(&typed)?;
        }
        report.map_err(judge_error)
    };
    let report = start(session, tests, work_done_token, job).await?;
    Ok(StressResult {
        outcome: report.outcome,
        counter_example: counter_example(&report),
        message: message_with_input(&report),
        causes: report.causes,
        cautions: report.cautions,
        summary: report.summary,
    })
}

pub async fn run_solution(session: &Session, params: RunSolutionParams) -> Result<SolutionRun> {
    let RunSolutionParams { text_document, command, work_done_token } = params;
    let path = saved_path(&text_document.uri)?;
    let job = move |run: StressRun| {
        let project = Project::of(&path)?;
        if project.config.solution.as_ref() != Some(&command) {
            return Err(request_failed(
                "the command in maze.toml is not the one you agreed to. Check it, and run again",
            ));
        }
        run.run(&project, Solution::Command(command)).map_err(judge_error)
    };
    let report = start(session, Some(text_document.uri), work_done_token, job).await?;
    let counter_example = counter_example(&report);
    let message = report.message;
    match counter_example {
        _ if report.outcome == Outcome::Passed => Ok(SolutionRun::Passed { message }),
        _ if !report.failed_cases.is_empty() => Ok(SolutionRun::WrongCases { message }),
        Some(counter_example) => Ok(SolutionRun::CounterExample { message, counter_example }),
        None => Err(request_failed(message)),
    }
}

/// Runs `job` on another thread. Cancelling the request stops it.
async fn start(
    session: &Session,
    tests: Option<Url>,
    token: Option<ProgressToken>,
    job: impl FnOnce(StressRun) -> Result<StressReport> + Send + 'static,
) -> Result<StressReport> {
    if !session.client.is_trusted {
        return Err(request_failed(
            "nothing is run in an untrusted workspace. Trust it first, or use `maze-lsp stress`",
        ));
    }
    let tests = match tests {
        Some(uri) => Some(session.required_snapshot(&uri).await?),
        None => None,
    };
    let first = ProgressReport { percentage: 0, message: "starting".into() };
    let progress = session.begin_progress(token, "Running the solution", first);
    let guard = CancelOnDrop::default();
    let run = StressRun { session: session.clone(), tests, progress, cancel: guard.0.clone() };
    blocking(move || job(run)).await?
}

impl StressRun {
    fn run(self, project: &Project, solution: Solution) -> std::result::Result<StressReport, JudgeError> {
        tracing::info!("testing {solution:?}");
        self.session.events.send(Event::SourcesDiagnosed(Vec::new()));
        let given = |tests: &Snapshot| {
            tests.wait_for_verdicts(WORKING_TIME);
            GivenFile::new("this file".into(), tests.document(), |case| tests.answer(case))
        };
        let request = StressRequest {
            solution,
            folder: project.folder(),
            config: project.config.clone(),
            time_limit: None,
            given: self.tests.iter().map(given).collect(),
            seed: judge::DEFAULT_SEED,
            cancel: self.cancel.clone(),
        };
        let report = judge::stress(&request, &mut |step| {
            self.progress.report(ProgressReport { percentage: step.percent, message: step.message });
        })?;
        tracing::info!("{}", report.summary);
        if let Some(tests) = &self.tests {
            let failures = Failures::new(tests.document(), &report.failed_cases);
            self.session.tell(&tests.uri, DocumentEvent::SolutionFailed(failures));
        }
        let diagnostics = source_diagnostics(&report.source_notes, self.session.client.encoding);
        self.session.events.send(Event::SourcesDiagnosed(diagnostics));
        Ok(report)
    }
}

fn counter_example(report: &StressReport) -> Option<String> {
    (!report.counter_example.is_empty()).then(|| report.counter_example.iter().map(Maze::to_string).collect())
}

/// The command line prints the failing input by itself. An editor shows only the message.
fn message_with_input(report: &StressReport) -> String {
    let mut message = report.message.clone();
    if let Some(input) = report.input.as_ref().filter(|input| input.lines().count() <= MOST_INPUT_LINES) {
        message += "\nThe input:";
        message.extend(input.lines().flat_map(|line| ["\n  ", line]));
    }
    message
}

fn judge_error(error: JudgeError) -> Error {
    if error.could_not_start() { judge_advice(error) } else { request_failed(error) }
}

/// An error that another source or command would mend. The client offers to ask for one.
fn judge_advice(advice: impl std::fmt::Display) -> Error {
    Error { data: Some(json!({"couldNotStart": true})), ..request_failed(advice) }
}

fn source_diagnostics(notes: &[SourceNote], encoding: Encoding) -> Vec<(Url, Vec<Diagnostic>)> {
    let mut files: Vec<&PathBuf> = notes.iter().map(|note| &note.file).collect();
    files.sort();
    files.dedup();
    let of_file = |file: &PathBuf| {
        let text = source_text(file, encoding)?;
        let diagnostics = notes.iter().filter(|note| note.file == *file).map(|note| source_diagnostic(&text, note));
        Some((Url::from_file_path(file).ok()?, diagnostics.collect()))
    };
    files.into_iter().filter_map(of_file).collect()
}

fn source_text(file: &Path, encoding: Encoding) -> Option<Text> {
    let decoded = workspace::read_if_present(file).ok()??;
    Some(Text::new(decoded.text.trim_start_matches('\u{FEFF}'), encoding))
}

/// From the note's column to the end of its line.
fn source_diagnostic(text: &Text, note: &SourceNote) -> Diagnostic {
    let line = text.lines_around(Span::at(text.offset(Position::new(note.line.saturating_sub(1), 0))));
    let column = note.column.unwrap_or(1).saturating_sub(1) as usize;
    let start = if column < line.range().len() { line.start() + column } else { line.start() };
    Diagnostic {
        range: text.range(Span::new(start, line.end())),
        severity: Some(if note.is_error { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING }),
        source: Some(diagnostics::SOURCE.into()),
        message: note.message.clone(),
        ..Default::default()
    }
}
