//! Reads, solves and audits the files of a set.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use rustc_hash::FxHashMap;

use crate::audit::limits::{self, LimitEnd};
use crate::audit::slow::{SlowResult, SlowSolution};
use crate::audit::{Audit, Coverage, FileCase};
use crate::budget::Budget;
use crate::cli::{Exit, batch, input, tell};
use crate::maze::{Limits, Maze};
use crate::problem::contest::is_sample;
use crate::problem::{AUDIT_SOLVER_WORK, AuditMemo, Rejections, TestSet, cases_read};
use crate::solve::{Verdict, solve};
use crate::syntax::Document;
use crate::text::counted;

pub struct AuditedSet {
    pub files: Vec<AuditedFile>,
    pub subtasks: Vec<Subtask>,
    pub logic: Audit,
    pub speed: Vec<SlowResult>,
    /// Not fine if a case is broken or has no verdict. Those are explained on standard error.
    pub exit: Exit,
}

pub struct AuditedFile {
    pub input: InputFile,
    pub logic: Audit,
    pub speed: Vec<SlowResult>,
}

pub struct InputFile {
    /// Safe to print.
    pub name: String,
    /// The valid cases that a solution reads.
    pub cases: Vec<FileCase>,
    /// The number of each among all the cases, from 1.
    pub numbers: Vec<usize>,
    /// Its place in [`AuditedSet::subtasks`].
    pub subtask: usize,
}

/// The files that share one maze.toml, or that have none.
pub struct Subtask {
    pub settings: Option<PathBuf>,
    pub limits: Limits,
    pub unreached: Vec<LimitEnd>,
}

/// A case by its file's name and its number there.
#[derive(Clone, Copy, serde::Serialize)]
pub struct CaseRef<'a> {
    pub file: &'a str,
    pub case: usize,
}

impl AuditedSet {
    pub fn read(set: &TestSet) -> Result<Self> {
        let mut subtasks = Vec::new();
        let mut subtask_of = FxHashMap::default();
        for (index, subtask) in set.subtasks()?.into_iter().enumerate() {
            subtask_of.extend(subtask.files.into_iter().map(|file| (file, index)));
            let (settings, limits) = (subtask.settings.file, subtask.settings.config.limits);
            subtasks.push(Subtask { settings, limits, unreached: Vec::new() });
        }
        let mut inputs = Vec::new();
        let mut exit = Exit::Fine;
        for path in &set.files {
            let subtask = subtask_of[path];
            let document = input::parse(path)?;
            exit = exit.max(input::explain_broken(path, &document, 0..document.cases().len()));
            inputs.push(valid_cases(path, &document, subtask, &subtasks[subtask].limits));
        }
        exit = exit.max(solve_all(&mut inputs));
        for (index, subtask) in subtasks.iter_mut().enumerate() {
            // Where every secret file is in a subtask, the problem's own limits are for the subtasks to reach.
            let has_only_samples = set.files.iter().all(|path| subtask_of[path] != index || is_sample(path));
            let counted = inputs.iter().filter(|input| has_only_samples || input.subtask == index);
            subtask.unreached = limits::unreached(counted.flat_map(|input| &input.cases), &subtask.limits);
        }

        let slow: Vec<_> = subtasks.iter().map(|subtask| SlowSolution::unwanted(&subtask.limits)).collect();
        let audit_file = |index: usize| {
            let InputFile { cases, subtask, .. } = &inputs[index];
            let budget = Budget::new(Duration::MAX);
            Rejections::of_file(cases, &subtasks[*subtask].limits, &slow[*subtask], &mut AuditMemo::default(), &budget)
        };
        let audits = batch::collect(0..inputs.len(), audit_file);
        let Rejections { logic, speed, .. } = Rejections::of_set(audits.iter());
        let audited = |(input, Rejections { logic, speed, .. })| AuditedFile { input, logic, speed };
        let files = inputs.into_iter().zip(audits).map(audited).collect();
        Ok(Self { files, subtasks, logic, speed, exit })
    }

    /// The places of each case that is in more than one file.
    pub fn repeats(&self) -> Vec<Vec<CaseRef<'_>>> {
        let mut group_of: FxHashMap<&Maze, usize> = FxHashMap::default();
        let mut groups: Vec<Vec<CaseRef>> = Vec::new();
        for AuditedFile { input, .. } in &self.files {
            for (case, &number) in input.cases.iter().zip(&input.numbers) {
                let group = *group_of.entry(&case.maze).or_insert(groups.len());
                if group == groups.len() {
                    groups.push(Vec::new());
                }
                groups[group].push(CaseRef { file: &input.name, case: number });
            }
        }
        groups.retain(|places| places.iter().any(|place| place.file != places[0].file));
        groups
    }
}

impl AuditedFile {
    /// The names of the logic mistakes and slow solutions that it catches by itself.
    pub fn caught(&self) -> Vec<&'static str> {
        let logic = self.logic.with_status(Coverage::Caught).map(|mistake| mistake.name);
        let slow = self.speed.iter().filter(|result| result.is_caught()).map(|result| result.solution.name);
        logic.chain(slow).collect()
    }
}

impl Subtask {
    /// Its maze.toml, from the current folder if it is below that.
    pub fn name(&self) -> Option<String> {
        let settings = self.settings.as_deref()?;
        let here = std::env::current_dir().unwrap_or_default();
        Some(input::name(settings.strip_prefix(here).unwrap_or(settings)))
    }
}

/// The cases that a solution would read, without answers so far. A note names those that it would not read.
fn valid_cases(path: &Path, document: &Document, subtask: usize, limits: &Limits) -> InputFile {
    let name = input::name(path);
    let cases = cases_read(document, limits);
    let unread = document.unread().iter().filter(|case| !case.is_terminator()).count();
    if unread > 0 {
        tell(format_args!(
            "note: {name}: the audit stopped at the first `0 0 0`, as a solution does, and left out the {} after it. \
             To audit several files, name them or their folder: `maze-lsp audit *.in`.",
            counted(unread, "case")
        ));
    }
    if cases.len() < document.cases().len() {
        tell(format_args!(
            "note: {name}: with tests.one-case a solution reads only the first case, so the audit left out the {} after it. \
             Give each a file of its own.",
            counted(document.cases().len() - 1, "case")
        ));
    }
    let mut file = InputFile { name, cases: Vec::new(), numbers: Vec::new(), subtask };
    for (index, case) in cases.iter().enumerate() {
        if let Some(maze) = case.maze() {
            file.cases.push(FileCase { maze: maze.clone(), yes: None });
            file.numbers.push(index + 1);
        }
    }
    file
}

/// Fills in the answers, and reports the cases that get none.
fn solve_all(inputs: &mut [InputFile]) -> Exit {
    let budget = Budget::new(Duration::MAX).with_work(AUDIT_SOLVER_WORK);
    let mazes: Vec<&Maze> = inputs.iter().flat_map(|input| &input.cases).map(|case| &case.maze).collect();
    let answer = |index: usize| {
        let verdict = solve(mazes[index], &budget);
        verdict.answer().ok_or(match verdict {
            Verdict::Unknown => "is too hard to solve",
            _ => "met an internal error in the solver (please report it)",
        })
    };
    let mut answers = batch::collect(0..mazes.len(), answer).into_iter();
    let mut exit = Exit::Fine;
    for InputFile { name, cases, numbers, .. } in inputs {
        for ((case, number), answer) in cases.iter_mut().zip(numbers).zip(&mut answers) {
            case.yes = answer.ok();
            if let Err(why) = answer {
                tell(format_args!("{name}: case {number} {why}, so the audit left it out."));
                exit = Exit::Findings;
            }
        }
    }
    exit
}
