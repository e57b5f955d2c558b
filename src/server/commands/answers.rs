//! Writing NAME.ans.

use std::io;
use std::path::{Path, PathBuf};

use tower_lsp::jsonrpc::{Error, Result};

use super::{Target, WORKING_TIME};
use crate::analysis::Patience;
use crate::lint::counted;
use crate::server::snapshot::Snapshot;
use crate::server::tasks::refusal;
use crate::syntax::is_line_end;
use crate::workspace;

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

/// Adds answers to the file, if there is one, and leaves its other lines as they are.
pub fn append(snapshot: &Snapshot, answers: &[bool]) -> Result<()> {
    let Ok(path) = path(snapshot) else { return Ok(()) };
    append_to(&path, answers).map_err(|error| {
        refusal(format!("the cases are added, but the .ans file cannot be written: {error}. Mend that, and update it"))
    })
}

fn append_to(path: &Path, answers: &[bool]) -> io::Result<()> {
    let Some(old) = workspace::read_if_present(path)? else { return Ok(()) };
    let line_end = if old.text.is_empty() || old.text.ends_with(is_line_end) { "" } else { "\n" };
    let bytes = old.undecoded.restore(format!("{}{line_end}{}", old.text, lines(answers)));
    workspace::write_atomically(path, &bytes.ok_or_else(|| io::Error::other("it is not valid text"))?)
}

fn path(snapshot: &Snapshot) -> Result<PathBuf> {
    Ok(workspace::answers_path(snapshot.saved_path()?))
}

fn all_answers(snapshot: &Snapshot) -> Result<Vec<bool>> {
    let lacking = |index: usize, why: &str| refusal(format!("nothing is written, for case {} {why}", index + 1));
    if let Some(broken) = snapshot.slots().iter().position(Option::is_none) {
        return Err(lacking(broken, "is broken. Mend it first"));
    }
    snapshot.wait_for_verdicts(Patience::UntilDone, WORKING_TIME);
    let answers = snapshot.slots().iter().flatten().map(|slot| slot.answer()).enumerate();
    answers
        .map(|(index, answer)| answer.ok_or_else(|| lacking(index, "has no verdict yet. Let it be solved longer")))
        .collect()
}

fn lines(answers: &[bool]) -> String {
    answers.iter().map(|&is_yes| if is_yes { "YES\n" } else { "NO\n" }).collect()
}

fn cannot_write(error: io::Error) -> Error {
    refusal(format!("cannot write the .ans file, so it is unchanged: {error}. Mend that, and try again"))
}
