//! The commands' part in writing answers files. An `AnswerPlan` does the rest, when the document is saved.

use tower_lsp::jsonrpc::Result;

use super::WORKING_TIME;
use crate::maze::{Maze, SolvedCase};
use crate::problem::{AnswerPlan, answers_files, can_have_answers};
use crate::server::event::DocumentEvent;
use crate::server::lsp::errors::request_failed;
use crate::server::lsp::uri::saved_path;
use crate::server::session::Session;
use crate::server::snapshot::Snapshot;
use crate::server::tasks::blocking;
use crate::syntax::Case;
use crate::text::counted;

pub async fn write(session: &Session, snapshot: &Snapshot) -> Result<()> {
    let path = saved_path(&snapshot.uri)?;
    for file in blocking(move || answers_files(&path)).await? {
        session.require_saved(&file).await?;
    }
    let (plan, message) = snapshot.read(plan_all_answers).await??;
    session.tell(&snapshot.uri, DocumentEvent::AnswersPlanned(plan));
    session.inform(message);
    Ok(())
}

fn plan_all_answers(snapshot: &Snapshot) -> Result<(AnswerPlan, String)> {
    let path = &saved_path(&snapshot.uri)?;
    let refusal = |why: String| Err(request_failed(format!("nothing was written, because {why}")));
    let cells = snapshot.verdict_cells();
    if !can_have_answers(path) {
        return refusal("this is not an input file".into());
    } else if cells.is_empty() {
        return refusal("this file has no cases. Add one first".into());
    } else if let Some(broken) = cells.iter().position(Option::is_none) {
        return refusal(format!("case {} is INVALID. Fix it first", broken + 1));
    }
    snapshot.wait_for_verdicts(WORKING_TIME);
    if let Some(unsolved) = (0..cells.len()).find(|&case| snapshot.answer(case).is_none()) {
        return refusal(format!(
            "case {} is not solved yet. Wait for it, or use its action \"Try longer\"",
            unsolved + 1
        ));
    }
    let shown = mazes(snapshot);
    let mut plan = AnswerPlan::replacing_all(path).map_err(request_failed)?;
    plan.ask(shown.iter().flatten().copied(), &shown, snapshot.solver(WORKING_TIME)).map_err(request_failed)?;

    let (answers, file) = (counted(cells.len(), "answer"), snapshot.answers_label());
    let message = if plan.is_waiting {
        format!("Save this file to write its {answers} to the {file}.")
    } else {
        format!("Wrote {answers} to the {file}.")
    };
    Ok((plan, message))
}

/// Plans the answers of the cases that were just added to `before`. Returns what to tell the user about them.
pub async fn follow_added(session: &Session, before: &Snapshot, added: Vec<SolvedCase>) -> Result<Option<String>> {
    let session = session.clone();
    let job = move |before: &Snapshot| -> anyhow::Result<Option<String>> {
        let Some(path) = &before.disk.path else { return Ok(None) };
        let earlier = before.answer_plan.as_deref();
        if earlier.is_none() && answers_files(path).is_empty() {
            return Ok(None);
        }
        let file = before.answers_label();
        let Some(mut plan) = AnswerPlan::adding(path, earlier, before.document().cases())? else {
            return Ok(Some(format!("The {file} was not changed, because it did not have one answer for each case.")));
        };
        let added = added.iter().map(|case| &case.maze);
        let shown: Vec<Option<&Maze>> = mazes(before).into_iter().chain(added.clone().map(Some)).collect();
        plan.ask(added, &shown, before.solver(WORKING_TIME))?;
        let message = if plan.is_waiting {
            format!("Save this file to update the {file}.")
        } else {
            format!("Updated the {file}.")
        };
        session.tell(&before.uri, DocumentEvent::AnswersPlanned(plan));
        Ok(Some(message))
    };
    let result = before.read(job).await?;
    result.map_err(|error| request_failed(format!("the cases were added, but not their answers: {error:#}")))
}

fn mazes(snapshot: &Snapshot) -> Vec<Option<&Maze>> {
    snapshot.document().cases().iter().map(Case::maze).collect()
}
