//! `solve --write`: each input's answers, in a file beside it.

use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use rustc_hash::FxHashMap;

use super::explain_no_answer;
use crate::cli::input::{self, BudgetArg, name};
use crate::cli::{Exit, batch, tell};
use crate::judge;
use crate::lint::Answers;
use crate::solve::solve;
use crate::syntax::{Case, Document};
use crate::text::counted;
use crate::workspace::{self, DiskState, FileKind};

struct Writer<'a> {
    budget: &'a BudgetArg,
    /// The input that each answers file is for, because 1.maze and 1.in would both claim 1.ans.
    owners: FxHashMap<PathBuf, PathBuf>,
    written: usize,
    up_to_date: usize,
}

pub fn run(paths: &[PathBuf], budget: &BudgetArg) -> Exit {
    let mut writer = Writer { budget, owners: FxHashMap::default(), written: 0, up_to_date: 0 };
    let exit = input::for_each_file(paths, |path| writer.write_answers_of(path));
    if writer.written + writer.up_to_date > 0 {
        tell(format_args!("Wrote {}, and found {} up to date.", counted(writer.written, "file"), writer.up_to_date));
    }
    exit
}

impl Writer<'_> {
    fn write_answers_of(&mut self, path: &Path) -> Result<Exit> {
        if input::is_stdin(path) {
            bail!("standard input has no folder for its answers. Name a file, or leave out --write");
        }
        let is_of_another_kind = FileKind::of(path).is_some_and(|kind| kind != FileKind::Maze);
        if is_of_another_kind || judge::is_source(path) || workspace::is_build_file(path) {
            bail!("{} is not an input. Name the inputs, or their folder", name(path));
        }
        let document = input::parse(path)?;
        let cases = document.cases();
        let broken = input::explain_broken(path, &document, 0..cases.len());
        if broken != Exit::Fine || cases.is_empty() {
            let why = if cases.is_empty() { "it has no case. Add one" } else { "a case is broken. Mend it" };
            tell(format_args!("No answers are written for {}: {why} first.", name(path)));
            return Ok(broken.max(Exit::Findings));
        }

        let results = batch::collect(0..cases.len(), |index| {
            let verdict = solve(cases[index].maze()?, &self.budget.start());
            if verdict.answer().is_none() {
                explain_no_answer(path, index, &verdict);
            }
            verdict.answer()
        });
        let Some(answers) = results.into_iter().collect::<Option<Vec<bool>>>() else {
            tell(format_args!("No answers are written for {}.", name(path)));
            return Ok(Exit::Findings);
        };

        // Where an input has both a .ans and a .out file, neither may be left stale.
        let mut targets = workspace::answers_files(path);
        if targets.is_empty() {
            targets.push(workspace::answers_path(path));
        } else if let Some(namesake) = namesake_with_other_cases(path, &document)? {
            bail!("{} has other cases, and the same answers file. Rename it or {}", name(&namesake), name(path));
        }
        for target in targets {
            self.claim(&target, path)?;
            self.write(&target, &answers).with_context(|| format!("cannot write {}", name(&target)))?;
        }
        Ok(Exit::Fine)
    }

    fn claim(&mut self, target: &Path, input: &Path) -> Result<()> {
        match self.owners.entry(target.into()) {
            Entry::Vacant(entry) => _ = entry.insert(input.into()),
            Entry::Occupied(owner) => {
                bail!("{} holds the answers of {}. Rename {}", name(target), name(owner.get()), name(input))
            }
        }
        Ok(())
    }

    fn write(&mut self, target: &Path, answers: &[bool]) -> Result<()> {
        if target.is_file() {
            let (old, state) = workspace::read_for_update(target)?;
            let text = Answers::new(old.text.clone()).rewritten(answers);
            if text == old.text {
                self.up_to_date += 1;
                return Ok(());
            }
            let bytes = old.undecoded.restore(text).context("it is not valid text. Save it as UTF-8 first")?;
            workspace::write_if_unchanged(target, &state, &bytes)?;
        } else {
            let text = Answers::new(String::new()).rewritten(answers);
            workspace::write_if_unchanged(target, &DiskState::ABSENT, text.as_bytes())?;
        }
        self.written += 1;
        Ok(())
    }
}

/// 1.in beside 1.maze may be the true owner of 1.ans, even if it is not among the files that were named.
fn namesake_with_other_cases(path: &Path, document: &Document) -> Result<Option<PathBuf>> {
    for namesake in ["maze", "in"].map(|extension| path.with_extension(extension)) {
        if namesake == path
            || !namesake.is_file()
            || workspace::answers_path(&namesake) != workspace::answers_path(path)
        {
            continue;
        }
        let other = input::parse(&namesake)?;
        if other.cases().iter().map(Case::maze).ne(document.cases().iter().map(Case::maze)) {
            return Ok(Some(namesake));
        }
    }
    Ok(None)
}
