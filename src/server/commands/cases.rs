//! Adding cases to a document, with their answers if it has a NAME.ans.

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::request::{ApplyWorkspaceEdit, ShowDocument};
use tower_lsp::lsp_types::{ApplyWorkspaceEditParams, MessageType, Position, Range, ShowDocumentParams, WorkspaceEdit};

use super::{Target, WORKING_TIME, answers};
use crate::audit::SolvedCase;
use crate::generate::{random_yes, tricky_no};
use crate::lint::write;
use crate::maze::Maze;
use crate::server::errors::refusal;
use crate::server::features::actions::workspace_edit;
use crate::server::snapshot::Snapshot;
use crate::server::tasks::blocking;
use crate::solve::{Budget, solve};
use crate::syntax::{self, Document};
use crate::text::counted;

pub async fn add_text(target: &Target, text: String) -> Result<()> {
    let job = |_: &Snapshot| {
        let (document, budget) = (Document::parse(text), Budget::new(WORKING_TIME));
        let solved = |case: &syntax::Case| {
            let maze = case.maze()?.clone();
            Some(SolvedCase { yes: solve(&maze, &budget).answer()?, maze })
        };
        let cases =
            document.cases().iter().map(solved).collect::<Option<Vec<SolvedCase>>>().filter(|all| !all.is_empty());
        cases.ok_or_else(|| {
            refusal("nothing is added, for the text is not whole cases with verdicts. Paste it in to see why")
        })
    };
    add(target, target.read(job).await?).await
}

pub async fn add_random(target: &Target, is_yes: bool) -> Result<()> {
    let job = move |snapshot: &Snapshot| {
        let make = if is_yes { random_yes } else { tricky_no };
        let (limits, budget) = (&snapshot.context().config.limits, Budget::new(WORKING_TIME));
        make(fastrand::u64(..), &snapshot.entries(), limits, &budget)
            .ok_or_else(|| refusal("no new case of that kind was found within the limits. Widen them in maze.toml"))
    };
    add(target, vec![target.read(job).await?]).await
}

/// Edits the text as it is now, which may be newer than the target's snapshot.
pub async fn add(target: &Target, cases: Vec<SolvedCase>) -> Result<()> {
    let (mazes, answers): (Vec<Maze>, Vec<bool>) = cases.into_iter().map(|case| (case.maze, case.yes)).unzip();
    let (target, abilities) =
        (Target { snapshot: target.buffer.snapshot(), ..target.clone() }, target.session.abilities);
    let job = move |snapshot: &Snapshot| {
        let document = snapshot.document();
        let place = snapshot.text.position(document.terminator().map_or(document.text.len(), |end| end.span.start()));
        Ok((workspace_edit(abilities, snapshot, &write::append(document, &mazes)), place))
    };
    let (edit, place) = target.read(job).await?;
    // In a task of its own, so that a cancelled command cannot leave the answers out of step.
    tokio::spawn(apply(target, edit, answers, place)).await.map_err(refusal)?
}

async fn apply(target: Target, edit: WorkspaceEdit, answers: Vec<bool>, place: Position) -> Result<()> {
    let Target { session, buffer, snapshot } = target;
    let params = ApplyWorkspaceEditParams { label: Some("Add cases".into()), edit };
    if !session.outbox.request::<ApplyWorkspaceEdit>(params).await.is_ok_and(|answer| answer.applied) {
        return Err(refusal("the editor did not take the edit, so nothing is added. Try again"));
    }
    if session.abilities.scrolls {
        let (uri, selection) = (snapshot.uri.clone(), Some(Range::new(place, place)));
        let params = ShowDocumentParams { uri, selection, take_focus: Some(true), external: None };
        drop(session.outbox.request::<ShowDocument>(params));
    }
    let added = format!("Added {}.", counted(answers.len(), "case"));
    let about_answers = blocking(move || answers::append(&snapshot, &answers)).await??;
    buffer.reload_neighbours();
    session.outbox.show(MessageType::INFO, about_answers.map_or(added.clone(), |more| format!("{added} {more}")));
    Ok(())
}
