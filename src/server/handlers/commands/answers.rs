//! The commands' part in writing the file of answers. `answer_plan` does the rest, when the document is saved.

use std::io;
use std::sync::Arc;

use tower_lsp::jsonrpc::{Error, Result};

use super::WORKING_TIME;
use crate::maze::SolvedCase;
use crate::server::answer_plan::{AnswerPlan, cases_of};
use crate::server::event::DocumentEvent;
use crate::server::lsp::errors::request_failed;
use crate::server::lsp::uri::saved_path;
use crate::server::session::Session;
use crate::server::snapshot::Snapshot;
use crate::text::counted;

pub async fn write(session: &Session, snapshot: &Snapshot) -> Result<()> {
    let (plan, message) = snapshot.read(plan_all_answers).await??;
    session.tell(&snapshot.uri, DocumentEvent::AnswersPlanned(Arc::new(plan)));
    session.inform(message);
    Ok(())
}

fn plan_all_answers(snapshot: &Snapshot) -> Result<(AnswerPlan, String)> {
    let path = &saved_path(&snapshot.uri)?;
    let lacking = |case: usize, why: &str| request_failed(format!("nothing is written, as case {} {why}", case + 1));
    if snapshot.cells().is_empty() {
        return Err(request_failed("nothing is written, as this file has no cases. Add one first"));
    }
    if let Some(broken) = snapshot.cells().iter().position(Option::is_none) {
        return Err(lacking(broken, "is broken. Mend it first"));
    }
    snapshot.wait_for_verdicts(WORKING_TIME);
    let mut plan = AnswerPlan::new(path).map_err(cannot_write)?;
    for (case, cell) in snapshot.cells().iter().flatten().enumerate() {
        let unsolved = || lacking(case, "has no verdict yet. Wait for it, or use its action \"Try longer\"");
        plan.learn(cell.maze.clone(), cell.answer().ok_or_else(unsolved)?);
    }
    plan.write_if_saved(&cases_of(snapshot.document())).map_err(cannot_write)?;

    let answers = counted(snapshot.cells().len(), "answer");
    let file = snapshot.answers_file_name();
    let message = if plan.awaits_save {
        format!("Save this file, and the {file} gets its {answers}. Until then it stays in step with the saved cases.")
    } else {
        format!("Wrote {answers} to the {file}.")
    };
    Ok((plan, message))
}

/// Has the answers of cases that were just added to `before` follow them. Gives what to tell the user of that.
pub async fn follow_added(session: &Session, before: &Snapshot, added: Vec<SolvedCase>) -> Result<Option<String>> {
    let session = session.clone();
    let job = move |before: &Snapshot| -> io::Result<Option<String>> {
        let Some(path) = &before.disk.path else { return Ok(None) };
        let file = before.answers_file_name();
        let mut cases = cases_of(before.document());
        let mut plan = AnswerPlan::new(path)?;
        if !plan.has_answers_file() {
            return Ok(None);
        }
        if !plan.keep_answers(before.answer_plan.as_deref(), &cases) {
            return Ok(Some(format!("The {file} was out of step already, so it is unchanged. Update it.")));
        }
        for SolvedCase { maze, yes } in added {
            cases.push(Some(maze.clone()));
            plan.learn(maze, yes);
        }
        plan.write_if_saved(&cases)?;
        let when = if plan.awaits_save { "gets the answers when you save" } else { "has the answers" };
        session.tell(&before.uri, DocumentEvent::AnswersPlanned(Arc::new(plan)));
        Ok(Some(format!("The {file} {when}.")))
    };
    before.read(job).await?.map_err(|error| {
        request_failed(format!("the cases are added, but their answers cannot be: {error}. Update them once they can"))
    })
}

fn cannot_write(error: io::Error) -> Error {
    request_failed(format!("cannot write the answers, so their file is unchanged: {error}. Try again once it can be"))
}
