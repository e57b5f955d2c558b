//! `solve --write`: each input's answers, in a file beside it.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::explain_no_answer;
use crate::cli::input::{self, BudgetArg, name};
use crate::cli::{Exit, batch, tell};
use crate::problem::{AnswersWriter, can_have_answers};
use crate::solve::solve;
use crate::syntax::Case;
use crate::text::counted;

pub fn run(paths: &[PathBuf], budget: &BudgetArg) -> Exit {
    let mut writer = AnswersWriter::default();
    let exit = input::for_each_file(paths, |path| write_answers_of(path, budget, &mut writer));
    if writer.written + writer.up_to_date > 0 {
        tell(format_args!("Wrote {}, and found {} up to date.", counted(writer.written, "file"), writer.up_to_date));
    }
    exit
}

fn write_answers_of(path: &Path, budget: &BudgetArg, writer: &mut AnswersWriter) -> Result<Exit> {
    if input::is_stdin(path) {
        bail!("standard input has no folder for its answers. Name a file, or leave out --write");
    }
    if !can_have_answers(path) {
        bail!("{} is not an input. Name the inputs, or their folder", name(path));
    }
    let document = input::parse(path)?;
    let cases = document.cases();
    let broken = input::explain_broken(path, &document, 0..cases.len());
    if broken != Exit::Fine || cases.is_empty() {
        let why = if cases.is_empty() { "it has no case. Add one" } else { "a case is broken. Fix it" };
        tell(format_args!("No answers are written for {}: {why} first.", name(path)));
        return Ok(broken.max(Exit::Findings));
    }

    let results = batch::collect(0..cases.len(), |index| {
        let verdict = solve(cases[index].maze()?, &budget.start());
        if verdict.answer().is_none() {
            explain_no_answer(path, index, &verdict);
        }
        verdict.answer()
    });
    let Some(answers) = results.into_iter().collect::<Option<Vec<bool>>>() else {
        tell(format_args!("No answers are written for {}.", name(path)));
        return Ok(Exit::Findings);
    };

    writer.write(path, &cases.iter().map(Case::maze).collect::<Vec<_>>(), |old| old.rewritten(&answers))?;
    Ok(Exit::Fine)
}
