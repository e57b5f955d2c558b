//! What `verify` and `package` share: reading the contest, and showing the progress of its solutions.

use std::path::PathBuf;

use anyhow::Result;

use super::input::{self, BudgetArg};
use super::{Exit, progress, tell};
use crate::budget::Cancel;
use crate::problem::contest::Contest;
use crate::problem::verify::Progress;
use crate::problem::{Problem, Solving, folder_of};

/// What is wrong with it goes to standard error. There is no contest if its files or its settings cannot be read.
pub fn read(problem: Problem, paths: &[PathBuf], budget: &BudgetArg) -> Result<(Option<Contest>, Exit)> {
    let (set, mut exit) = input::test_set(paths);
    if exit == Exit::CouldNotRun {
        return Ok((None, exit));
    }
    let contest = Contest::load(problem, &set, |path| {
        input::checked(path, input::config(folder_of(path))?, Solving::AllCases, budget)
    })?;
    contest.errors.iter().for_each(tell);
    tell_notes(&contest.notes);
    if !contest.errors.is_empty() || !set.empty_folders.is_empty() {
        exit = exit.max(Exit::Findings);
    }
    Ok((Some(contest), exit))
}

pub fn tell_notes(notes: &[String]) {
    for note in notes {
        tell(format_args!("note: {note}"));
    }
}

pub fn with_progress_bar<T>(title: &'static str, steps: usize, cancel: Cancel, work: impl FnOnce(&Progress) -> T) -> T {
    let bar = progress::Progress::new(title, steps);
    let on_step = |step| {
        bar.inc(1);
        bar.set_message(format!("{title}: {step}"));
    };
    work(&Progress { on_step: &on_step, cancel })
}
