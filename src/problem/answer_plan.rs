//! Answers that the user has asked for, and that wait until their cases are saved.
//!
//! An editor saves one file at a time, and its text may be undone or never saved. So an answers file follows the saved
//! cases. It gains and loses only the answers that were asked for: every other line stays as its author wrote it.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use rustc_hash::{FxHashMap, FxHashSet};

use super::answers::answers_files;
use super::names::folder_of;
use super::write_answers::AnswersWriter;
use crate::lint::{AnswerSource, Answers};
use crate::maze::{Maze, judge_input};
use crate::syntax::{Case, Document};
use crate::workspace;

/// The first line of a stored plan that replaces all answers.
const REPLACES_ALL: &str = "// all\n";

#[derive(Clone)]
pub struct AnswerPlan {
    input: PathBuf,
    on_disk: OnDisk,
    /// The case that each answer on disk is for.
    answered: Vec<Option<Maze>>,
    asked: FxHashSet<Maze>,
    replaces_all: bool,
    /// Until the answers are first written. After that, the plan only follows an undo or a redo.
    pub is_waiting: bool,
}

/// An input and its answers files as we last saw them.
#[derive(Clone, Hash)]
struct OnDisk {
    input: Option<String>,
    answers: Vec<String>,
}

impl OnDisk {
    fn read(input: &Path) -> Result<Self> {
        let answers = answers_files(input).into_iter().map(|path| Ok(Answers::new(workspace::read(&path)?.text).0));
        Ok(Self {
            input: workspace::read_if_present(input)?.map(|it| it.text),
            answers: answers.collect::<Result<_>>()?,
        })
    }

    fn document(&self) -> Document {
        Document::parse(self.input.clone().unwrap_or_default())
    }

    fn has_one_answer_for_each(&self, cases: &[Case]) -> bool {
        self.answers.iter().all(|text| Answers(text.clone()).lines().count() == cases.len())
    }
}

fn mazes(cases: &[Case]) -> Vec<Option<&Maze>> {
    cases.iter().map(Case::maze).collect()
}

impl AnswerPlan {
    fn new(input: &Path, on_disk: OnDisk, answered: &[Case], replaces_all: bool) -> Self {
        let answered = answered.iter().map(|case| case.maze().cloned()).collect();
        Self { input: input.into(), on_disk, answered, asked: FxHashSet::default(), replaces_all, is_waiting: true }
    }

    /// A plan to replace every answer with the solver's.
    pub fn replacing_all(input: &Path) -> Result<Self> {
        Ok(Self::new(input, OnDisk::read(input)?, &[], true))
    }

    /// A plan to add answers to those that are there. `None` if their number fits neither the saved cases nor `shown`.
    pub fn adding(input: &Path, earlier: Option<&Self>, shown: &[Case]) -> Result<Option<Self>> {
        let on_disk = OnDisk::read(input)?;
        if let Some(earlier) = earlier.filter(|it| !it.is_over() && it.on_disk.answers == on_disk.answers) {
            return Ok(Some(Self { is_waiting: true, ..earlier.clone() }));
        }
        let saved = on_disk.document();
        let answered = [saved.cases(), shown].into_iter().find(|cases| on_disk.has_one_answer_for_each(cases));
        Ok(answered.map(|answered| Self::new(input, on_disk, answered, false)))
    }

    /// Asks for the answers of `asked`. They are written now if `shown`, the editor's cases, are the saved ones.
    pub fn ask<'a>(
        &mut self,
        asked: impl IntoIterator<Item = &'a Maze>,
        shown: &[Option<&Maze>],
        solve: impl Fn(&Maze) -> Option<bool>,
    ) -> Result<()> {
        self.asked.extend(asked.into_iter().cloned());
        if self.on_disk.input.is_none() || mazes(self.on_disk.document().cases()) == shown {
            return self.write(shown, solve);
        }
        // Without the stored plan, a restart of the editor costs only an `answer-count` error, which has its own fix.
        if let Err(error) = self.store() {
            tracing::warn!("cannot store the planned answers: {error}");
        }
        Ok(())
    }

    /// The plan that was waiting when the editor was reloaded, or the files were renamed. `shown` are the editor's cases.
    pub fn resume(input: &Path, shown: &[Case]) -> Option<Self> {
        // Most users have none, and need not have their files read again.
        store_folder()?.read_dir().ok()?.next()?.ok()?;
        let on_disk = OnDisk::read(input).ok()?;
        let path = store_path(input, &on_disk)?;
        let stored = Document::parse(fs::read_to_string(&path).ok()?);
        let saved = on_disk.document();
        if mazes(saved.cases()) == mazes(shown) {
            // The user threw the unsaved cases away, and the request with them.
            _ = fs::remove_file(path);
            return None;
        }
        let replaces_all = stored.text.starts_with(REPLACES_ALL);
        let is_usable = replaces_all || on_disk.has_one_answer_for_each(saved.cases());
        let asked = stored.cases().iter().filter_map(Case::maze).cloned().collect();
        is_usable.then(|| Self { asked, ..Self::new(input, on_disk, saved.cases(), replaces_all) })
    }

    fn store(&self) -> Result<()> {
        let path = store_path(&self.input, &self.on_disk).ok_or(anyhow!("there is no cache folder"))?;
        fs::create_dir_all(folder_of(&path))?;
        let first_line = if self.replaces_all { REPLACES_ALL } else { "" };
        Ok(fs::write(path, format!("{first_line}{}", judge_input(&self.asked)))?)
    }

    /// The plan after a save, or `None` if the input is unchanged. The error says why the answers were not written.
    /// `may_write` is asked about each answers file.
    pub fn follow_save(
        &self,
        solve: impl Fn(&Maze) -> Option<bool>,
        may_write: impl Fn(&Path) -> Result<()>,
    ) -> Option<(Self, Result<()>)> {
        let on_disk = OnDisk::read(&self.input).ok()?;
        let saved = on_disk.document();
        // A file is empty for a moment while some editors save it.
        if on_disk.input == self.on_disk.input || saved.cases().is_empty() {
            return None;
        }
        if let Some(stored) = store_path(&self.input, &self.on_disk) {
            _ = fs::remove_file(stored); // there is none unless the plan is waiting
        }
        let cases = mazes(saved.cases());
        let was_promised = self.is_waiting && self.has_asked_case(&cases);
        let mut plan = Self { on_disk, ..self.clone() };
        let allowed = if plan.on_disk.answers == self.on_disk.answers {
            answers_files(&self.input).iter().try_for_each(|file| may_write(file))
        } else {
            Err(anyhow!("something else has changed it"))
        };
        let result = allowed.inspect_err(|_| plan.asked.clear()).and_then(|()| plan.write(&cases, solve));
        if result.is_err() && plan.on_disk.has_one_answer_for_each(saved.cases()) {
            plan.answered = cases.iter().map(|maze| maze.cloned()).collect();
        }
        if plan.replaces_all {
            plan.asked.clear();
        }
        Some((plan, if was_promised { result } else { Ok(()) }))
    }

    /// An answers file as a save of `document` would leave it. A broken case is left out, since it is being typed.
    pub fn preview(
        &self,
        old: &Answers,
        document: &Document,
        solve: impl Fn(&Maze) -> Option<bool>,
    ) -> Option<Answers> {
        if !self.on_disk.answers.contains(&old.0) {
            return None;
        }
        let cases: Vec<Option<&Maze>> = document.cases().iter().filter_map(Case::maze).map(Some).collect();
        Some(Answers(self.new_text(old, &self.sources(&cases, solve)?)))
    }

    /// Whether no later save can change the answers.
    pub fn is_over(&self) -> bool {
        self.asked.is_empty()
    }

    fn has_asked_case(&self, cases: &[Option<&Maze>]) -> bool {
        cases.iter().flatten().any(|&maze| self.asked.contains(maze))
    }

    fn write(&mut self, cases: &[Option<&Maze>], solve: impl Fn(&Maze) -> Option<bool>) -> Result<()> {
        let sources = self.sources(cases, solve).ok_or(anyhow!("other cases have changed too, or are not solved"))?;
        let written = AnswersWriter::default().write(&self.input, cases, |old| self.new_text(old, &sources));
        // A plan that cannot be written must end, or its preview would hide that the answers on disk are wrong.
        written.inspect_err(|_| self.asked.clear())?;
        self.on_disk.answers = OnDisk::read(&self.input)?.answers;
        self.answered = cases.iter().map(|maze| maze.cloned()).collect();
        self.is_waiting = false;
        if self.replaces_all {
            self.asked.clear();
        }
        Ok(())
    }

    fn new_text(&self, old: &Answers, sources: &[AnswerSource]) -> String {
        if !self.replaces_all {
            return old.rearranged(sources);
        }
        old.rewritten(&sources.iter().map(|source| matches!(source, AnswerSource::New(true))).collect::<Vec<_>>())
    }

    /// Where the answer of each case comes from. `None` if the user did not ask for this change, or it is unclear.
    fn sources(&self, cases: &[Option<&Maze>], solve: impl Fn(&Maze) -> Option<bool>) -> Option<Vec<AnswerSource>> {
        let is_asked = |maze: Option<&Maze>| maze.is_some_and(|maze| self.asked.contains(maze));
        let solved = |maze: Option<&Maze>| solve(maze?).map(AnswerSource::New);
        if self.replaces_all {
            return cases.iter().map(|&maze| solved(maze.filter(|_| is_asked(maze)))).collect();
        }
        let mut unused: FxHashMap<Option<&Maze>, Vec<usize>> = FxHashMap::default();
        for (index, maze) in self.answered.iter().enumerate().rev() {
            unused.entry(maze.as_ref()).or_default().push(index);
        }
        let kept: Vec<Option<usize>> = cases.iter().map(|maze| unused.get_mut(maze)?.pop()).collect();
        let (undone, gone): (Vec<_>, Vec<_>) = unused.into_iter().partition(|&(maze, _)| is_asked(maze));
        let mut gone: Vec<usize> = gone.into_iter().flat_map(|(_, indices)| indices).collect();
        gone.sort_unstable();
        let new = || cases.iter().zip(&kept).filter(|(_, kept)| kept.is_none());
        let added = new().filter(|&(&maze, _)| is_asked(maze)).count();
        let typed = new().count() - added;

        // A case that was edited keeps its old answer, so that a wrong one is reported.
        let are_edits = typed == gone.len();
        let is_undo = typed == 0 && undone.iter().any(|(_, indices)| !indices.is_empty());
        let is_first_save = self.is_waiting && added > 0 && (typed == 0 || gone.is_empty());
        if !(is_first_save || (are_edits && (added > 0 || is_undo))) {
            return None;
        }
        let mut gone = gone.into_iter();
        let source = |(&maze, &kept): (&Option<&Maze>, &Option<usize>)| {
            let kept = kept.or_else(|| if is_asked(maze) { None } else { gone.next() });
            kept.map(AnswerSource::Kept).or_else(|| solved(maze))
        };
        cases.iter().zip(&kept).map(source).collect()
    }
}

fn store_folder() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("maze-lsp").join("planned-answers"))
}

/// Named after the contents of the files, so that it is found again only while they are unchanged.
fn store_path(input: &Path, on_disk: &OnDisk) -> Option<PathBuf> {
    let mut hasher = DefaultHasher::new();
    (folder_of(input), on_disk).hash(&mut hasher);
    Some(store_folder()?.join(format!("{:x}", hasher.finish())))
}
