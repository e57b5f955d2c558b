//! Writing NAME.ans.

use std::io;
use std::path::{Path, PathBuf};

use tower_lsp::jsonrpc::{Error, Result};

use super::{Target, WORKING_TIME};
use crate::lint::Answers;
use crate::pool::Patience;
use crate::server::errors::refusal;
use crate::server::snapshot::Snapshot;
use crate::syntax::is_line_end;
use crate::text::counted;
use crate::workspace::{self, Decoded};

pub async fn write(target: &Target) -> Result<()> {
    let job = |snapshot: &Snapshot| {
        let path = path(snapshot)?;
        let answers = all_answers(snapshot)?;
        workspace::write_atomically(&path, lines(&answers).as_bytes()).map_err(cannot_write)?;
        Ok(answers.len())
    };
    let count = target.read(job).await?;
    target.buffer.reload_neighbours();
    target.tell(format!("Wrote {} to the .ans file.", counted(count, "answer")));
    Ok(())
}

/// Adds answers below those of the snapshot's cases, if there is such a file. Gives what to tell the user of it.
pub fn append(snapshot: &Snapshot, answers: &[bool]) -> Result<Option<&'static str>> {
    let Ok(path) = path(snapshot) else { return Ok(None) };
    append_to(&path, snapshot.document().cases().len(), answers).map_err(|error| {
        refusal(format!("the cases are added, but the .ans file cannot be written: {error}. Update it once it can be"))
    })
}

fn append_to(path: &Path, cases: usize, answers: &[bool]) -> io::Result<Option<&'static str>> {
    let Some(Decoded { text, undecoded, .. }) = workspace::read_if_present(path)? else { return Ok(None) };
    let old = Answers(text);
    if old.lines().count() != cases {
        return Ok(Some("The .ans file was out of step already, so it is unchanged. Update it."));
    }
    let line_end = if old.0.is_empty() || old.0.ends_with(is_line_end) { "" } else { "\n" };
    let bytes = undecoded.restore(format!("{}{line_end}{}", old.0, lines(answers)));
    workspace::write_atomically(path, &bytes.ok_or_else(|| io::Error::other("it is not valid text"))?)?;
    Ok(Some("The .ans file has the answers. Save this file to keep the two in step."))
}

fn path(snapshot: &Snapshot) -> Result<PathBuf> {
    Ok(workspace::answers_path(snapshot.saved_path()?))
}

fn all_answers(snapshot: &Snapshot) -> Result<Vec<bool>> {
    let lacking = |index: usize, why: &str| refusal(format!("nothing is written, for case {} {why}", index + 1));
    if snapshot.slots().is_empty() {
        return Err(refusal("nothing is written, for this file has no cases. Add one first"));
    }
    if let Some(broken) = snapshot.slots().iter().position(Option::is_none) {
        return Err(lacking(broken, "is broken. Mend it first"));
    }
    snapshot.wait_for_verdicts(Patience::UntilDone, WORKING_TIME);
    let answers = snapshot.slots().iter().flatten().map(|slot| slot.answer()).enumerate();
    answers
        .map(|(index, answer)| {
            answer.ok_or_else(|| lacking(index, "has no verdict yet. Wait for it, or use its action \"Try longer\""))
        })
        .collect()
}

fn lines(answers: &[bool]) -> String {
    answers.iter().map(|&is_yes| if is_yes { "YES\n" } else { "NO\n" }).collect()
}

fn cannot_write(error: io::Error) -> Error {
    refusal(format!("cannot write the .ans file, so it is unchanged: {error}. Try again once it can be written"))
}
