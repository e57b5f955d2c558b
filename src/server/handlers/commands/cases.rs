//! Adding cases to a document. If it has an answers file, their answers are added when it is saved.

use rustc_hash::FxHashSet;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::request::ShowDocument;
use tower_lsp::lsp_types::{Position, Range, ShowDocumentParams, Url};

use super::{WORKING_TIME, answers, edit};
use crate::budget::Budget;
use crate::generate::{random_yes, tricky_no};
use crate::lint::write;
use crate::maze::{Maze, SolvedCase};
use crate::server::lsp::errors::{internal_error, request_failed};
use crate::server::session::Session;
use crate::server::snapshot::Snapshot;
use crate::server::tasks::blocking;
use crate::solve::solve;
use crate::syntax::{Case, Document};
use crate::text::counted;

/// A client rejects an edit if the user types before it arrives. That rarely happens three times in a row.
const ATTEMPTS: usize = 3;

/// Cases that the file has are skipped. With `keeps_order`, they are skipped only if it has them all, one after another.
pub async fn add_text(session: &Session, uri: &Url, text: String, keeps_order: Option<bool>) -> Result<()> {
    let job = || {
        let document = Document::parse(text);
        let budget = Budget::new(WORKING_TIME);
        let solved = |case: &Case| {
            let maze = case.maze()?.clone();
            Some(SolvedCase { yes: solve(&maze, &budget).answer()?, maze })
        };
        document.cases().iter().map(solved).collect::<Option<Vec<SolvedCase>>>()
    };
    let Some(mut cases) = blocking(job).await?.filter(|cases| !cases.is_empty()) else {
        return Err(request_failed(
            "nothing was added, because a case in the text is INVALID or UNKNOWN. Paste the text in to see why",
        ));
    };
    let without_repeats = move |snapshot: &Snapshot| {
        let mazes: Vec<&Maze> = snapshot.document().cases().iter().filter_map(Case::maze).collect();
        if keeps_order != Some(true) {
            let present: FxHashSet<&Maze> = mazes.into_iter().collect();
            cases.retain(|case| !present.contains(&case.maze));
        } else if mazes.windows(cases.len()).any(|run| run.iter().copied().eq(cases.iter().map(|case| &case.maze))) {
            cases.clear();
        }
        cases
    };
    let cases = session.required_snapshot(uri).await?.read(without_repeats).await?;
    if cases.is_empty() {
        session.inform("Nothing was added, because the file already has these cases.");
        return Ok(());
    }
    add(session, uri, cases).await
}

pub async fn add_random(session: &Session, snapshot: &Snapshot, is_yes: bool) -> Result<()> {
    let job = move |snapshot: &Snapshot| {
        let make = if is_yes { random_yes } else { tricky_no };
        make(fastrand::u64(..), &snapshot.file_cases(), &snapshot.context().config.limits, &Budget::new(WORKING_TIME))
    };
    match snapshot.read(job).await? {
        Some(case) => add(session, &snapshot.uri, vec![case]).await,
        None => Err(request_failed(
            "no new case of that kind was found within the limits. Allow larger cases under `[limits]` in maze.toml",
        )),
    }
}

pub async fn add(session: &Session, uri: &Url, cases: Vec<SolvedCase>) -> Result<()> {
    // In a task of its own, so that a cancelled command cannot add the cases and forget their answers.
    tokio::spawn(add_with_answers(session.clone(), uri.clone(), cases)).await.map_err(|_| internal_error())?
}

async fn add_with_answers(session: Session, uri: Url, cases: Vec<SolvedCase>) -> Result<()> {
    let mazes: Vec<Maze> = cases.iter().map(|case| case.maze.clone()).collect();
    let (before, place) = append(&session, &uri, mazes).await?;
    if session.client.shows_documents {
        let selection = Some(Range::new(place, place));
        let params = ShowDocumentParams { uri, selection, take_focus: Some(true), external: None };
        drop(session.outbox.request::<ShowDocument>(params));
    }
    let added = format!("Added {}.", counted(cases.len(), "case"));
    match answers::follow_added(&session, &before, cases).await? {
        Some(about_answers) => session.inform(format!("{added} {about_answers}")),
        None => session.inform(added),
    }
    Ok(())
}

/// Edits the document as it is now. Gives it as it was before the edit, and the place where the cases begin.
async fn append(session: &Session, uri: &Url, mazes: Vec<Maze>) -> Result<(Snapshot, Position)> {
    for _ in 0..ATTEMPTS {
        let snapshot = session.required_snapshot(uri).await?;
        let mazes = mazes.clone();
        let job = move |snapshot: &Snapshot| {
            let document = snapshot.document();
            let offset = document.terminator().map_or(document.text.len(), |terminator| terminator.span.start());
            let edits = write::add_cases(document, &snapshot.context().config.limits, &mazes)?;
            Some((snapshot.workspace_edit(&edits), snapshot.text.position(offset)))
        };
        let Some((edit, place)) = snapshot.read(job).await? else {
            return Err(request_failed(
                "nothing was added, because `tests.one-case` allows only one case in a file. Use a new file",
            ));
        };
        if edit::apply(session, "Add cases".into(), edit).await? {
            return Ok((snapshot, place));
        }
    }
    Err(request_failed("the editor did not accept the edit, so nothing was added. Try again"))
}
