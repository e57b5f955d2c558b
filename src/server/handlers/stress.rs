//! `maze/stress`: testing the user's solution, which happens only when a trusted client asks.

mod cases;
mod last_test;
mod source_marks;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use serde_json::json;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::{Diagnostic, Location, ProgressToken, Url};

use super::solution::{Origin, bad_settings, named_files, uris_of};
use crate::budget::Cancel;
use crate::judge::{self, JudgeError, Language, Outcome, Solution, StressReport, StressRequest};
use crate::maze::Maze;
use crate::problem::{Settings, folder_of};
use crate::server::lsp::errors::request_failed;
use crate::server::lsp::progress::{Progress, ProgressReport};
use crate::server::lsp::uri::{path_of, saved_path};
use crate::server::session::Session;
use crate::server::snapshot::Snapshot;
use crate::server::tasks::{CancelOnDrop, blocking};
use crate::workspace::config_candidates;
use cases::CaseFiles;
pub use last_test::LastTest;
use last_test::{Marks, TestedState, was_written_since};
use source_marks::source_diagnostics;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StressParams {
    /// The source or the file of cases in which the user asked.
    #[serde(alias = "tests")]
    origin: Option<Url>,
    source: Option<Url>,
    #[serde(default)]
    save_source: bool,
    command_line: Option<String>,
    consent: Option<String>,
    /// Every file that has unsaved changes in the editor.
    #[serde(default)]
    unsaved: Vec<Url>,
    work_done_token: Option<ProgressToken>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StressResult {
    outcome: Outcome,
    causes: Vec<&'static str>,
    cautions: Vec<&'static str>,
    summary: String,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    counter_example: Option<String>,
    add_to: Vec<Url>,
    marks: Vec<Location>,
    depends_on: Vec<Url>,
    /// Something that was tested changed during the test.
    is_outdated: bool,
}

/// One test of a solution, on its own thread.
struct StressRun {
    params: StressParams,
    session: Session,
    last_test: LastTest,
    open_documents: Vec<Snapshot>,
    progress: Progress,
    cancel: Cancel,
}

pub async fn stress(session: &Session, last_test: &LastTest, params: StressParams) -> Result<StressResult> {
    if !session.client.is_trusted {
        return Err(request_failed(
            "nothing is run in an untrusted workspace. Trust it first, or use `maze-lsp stress`",
        ));
    }
    last_test.remove_marks();
    let open_documents = session.open_snapshots().await?;
    let first = ProgressReport { percentage: 0, message: "starting".into() };
    let guard = CancelOnDrop::default();
    let run = StressRun {
        progress: session.begin_progress(params.work_done_token.clone(), "Testing the solution", first),
        params,
        session: session.clone(),
        last_test: last_test.clone(),
        open_documents,
        cancel: guard.0.clone(),
    };
    let (mut result, marks, tested) = blocking(move || run.run()).await??;
    result.is_outdated |= tested.have_documents_changed(session).await;
    if !result.is_outdated {
        last_test.show_marks(session, marks, tested);
    }
    Ok(result)
}

impl StressRun {
    fn run(self) -> Result<(StressResult, Marks, TestedState)> {
        let origin = self.origin()?;
        let (solution, folder) = self.solution(&origin)?;
        let settings =
            Settings::for_solution(&solution, &folder, folder_of(&origin.file), None).map_err(bad_settings)?;
        require_agreed_recipe(&solution, &settings, &origin)?;
        let cases = CaseFiles::choose(&origin, &self.open_documents);

        let mut files: BTreeSet<PathBuf> = [&origin.settings, &settings].into_iter().flat_map(settings_files).collect();
        files.extend(named_files(&solution, &folder));
        files.extend(self.last_test.dependencies_of(&solution));
        self.require_saved(&files)?;
        let mut tested = TestedState::of(&files);
        let tested_cases = cases.state();
        let start = SystemTime::now();

        let request = settings.stress_request(solution.clone(), folder, &self.cancel);
        let report = self.judge(&StressRequest { given: cases.given(&origin, &self.cancel)?, ..request });
        let mut is_outdated = tested.have_files_changed();
        let is_to_be_saved = self.params.save_source || self.params.command_line.is_some();
        if is_to_be_saved && !report.as_ref().is_err_and(is_bad_solution) {
            origin.settings.save_solution(&solution).map_err(request_failed)?;
            tested.extend(TestedState::of([&origin.settings.file_to_write()]));
        }
        let report = report?;

        // Only the build can tell which headers it includes.
        self.last_test.remember(solution, report.depends_on.clone());
        let found: BTreeSet<PathBuf> = report.depends_on.iter().filter(|&it| !files.contains(it)).cloned().collect();
        self.require_saved(&found)?;
        tested.extend(TestedState::of(&found));
        is_outdated |= found.iter().any(|file| was_written_since(file, start));
        files.extend(found);
        // A failure stays true when the cases change, and a pass does not.
        if report.outcome == Outcome::Passed {
            tested.extend(tested_cases);
        }

        let sources = source_diagnostics(&report.source_notes, self.session.client.encoding);
        let marks = Marks { sources, cases: cases.failures(&report.failed_cases) };
        let counter_example = report.counter_example.iter().map(Maze::to_string).collect();
        let result = StressResult {
            outcome: report.outcome,
            message: report.message_with_input(),
            causes: report.causes,
            cautions: report.cautions,
            summary: report.summary,
            counter_example: Some(counter_example).filter(|text: &String| !text.is_empty()),
            add_to: uris_of(&cases.places_to_add(&origin)),
            marks: marks.sources.iter().flat_map(locations).collect(),
            depends_on: uris_of(&files),
            is_outdated,
        };
        Ok((result, marks, tested))
    }

    fn origin(&self) -> Result<Origin> {
        let uri = self.params.origin.as_ref().or(self.params.source.as_ref());
        let origin =
            Origin::load(saved_path(uri.ok_or_else(|| Error::invalid_params("Give `origin` or `source`."))?)?)?;
        if origin.consent() != self.params.consent {
            return Err(request_failed(
                "the commands in maze.toml changed after you trusted it. Check them, and try again",
            ));
        }
        Ok(origin)
    }

    /// With the folder that its relative paths start from.
    fn solution(&self, origin: &Origin) -> Result<(Solution, PathBuf)> {
        let folder = origin.settings.folder().to_owned();
        match (&self.params.source, &self.params.command_line, origin.settings.solution()) {
            (Some(source), ..) => Ok((Solution::Source(saved_path(source)?), folder)),
            (_, Some(line), _) => Ok((Solution::parse(line).map_err(judge_error)?, folder)),
            (_, _, Some(saved)) => Ok((saved.solution, saved.folder)),
            _ => Err(bad_solution("there is no solution yet. Name a source file or a command")),
        }
    }

    /// The files are read from the disk. The client saves those that the error names, and asks again.
    fn require_saved(&self, files: &BTreeSet<PathBuf>) -> Result<()> {
        let real = |file: &PathBuf| file.canonicalize().unwrap_or_else(|_| file.clone());
        let needed: BTreeSet<PathBuf> = files.iter().map(real).collect();
        let is_needed = |uri: &&Url| path_of(uri).is_some_and(|file| needed.contains(&real(&file)));
        let unsaved: Vec<&Url> = self.params.unsaved.iter().filter(is_needed).collect();
        if unsaved.is_empty() {
            return Ok(());
        }
        Err(Error { data: Some(json!({"unsaved": unsaved})), ..request_failed("save your files first") })
    }

    fn judge(&self, request: &StressRequest) -> Result<StressReport> {
        tracing::info!("testing {:?}", request.solution);
        let report = judge::stress(request, &mut |step| {
            self.progress.report(ProgressReport { percentage: step.percent, message: step.message });
        });
        report.map_err(judge_error)
    }
}

/// The user has agreed to what the origin's settings run. A source from elsewhere may come with another recipe.
fn require_agreed_recipe(solution: &Solution, settings: &Settings, origin: &Origin) -> Result<()> {
    let Solution::Source(path) = solution else { return Ok(()) };
    let recipe = |settings: &Settings| settings.config.languages.get(Language::of(path)?.key()).cloned();
    if recipe(settings).is_none_or(|needed| Some(needed) == recipe(&origin.settings)) {
        return Ok(());
    }
    Err(request_failed("this source has its own [languages] in another maze.toml. Open the source, and test it there"))
}

/// Each maze.toml that the settings were read from, and the place for a new one.
fn settings_files(settings: &Settings) -> impl Iterator<Item = PathBuf> {
    config_candidates(settings.folder()).into_iter().filter(|file| file.is_file()).chain([settings.file_to_write()])
}

fn locations((uri, diagnostics): &(Url, Vec<Diagnostic>)) -> impl Iterator<Item = Location> {
    let lines = diagnostics.chunk_by(|a, b| a.range.start.line == b.range.start.line);
    lines.map(|on_line| Location::new(uri.clone(), on_line[0].range))
}

fn judge_error(error: JudgeError) -> Error {
    if error.could_not_start() { bad_solution(error) } else { request_failed(error) }
}

/// An error that another source or command would fix. The client offers to ask for one.
fn bad_solution(advice: impl std::fmt::Display) -> Error {
    Error { data: Some(json!({"couldNotStart": true})), ..request_failed(advice) }
}

fn is_bad_solution(error: &Error) -> bool {
    error.data.as_ref().is_some_and(|data| data["couldNotStart"] == true)
}
