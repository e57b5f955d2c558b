//! Keeps a file and its answers in step on disk, after a command has added cases or asked for answers.
//!
//! The editor's text may be undone, or never saved. So the answers file follows the saved cases, and nothing else.

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use rustc_hash::FxHashMap;

use crate::lint::Answers;
use crate::maze::Maze;
use crate::pool::{Priority, SolverPool, WaitFor};
use crate::syntax::Document;
use crate::text::yes_or_no;
use crate::workspace::{self, DiskState};

/// For cases that were typed by hand between the command and the save. The editor has solved most of them by then.
const SOLVING_TIME: Duration = Duration::from_secs(3);

/// The cases of a text in their order, with `None` for a broken one.
pub type Cases = Vec<Option<Maze>>;

#[derive(Clone)]
pub struct AnswerPlan {
    input: PathBuf,
    saved: Option<SavedInput>,
    /// The answers file as we last saw it. Once someone else has changed it, it is theirs to keep in step.
    answers_text: Option<String>,
    /// By content, so that an answer stays with its case through an undo and a redo.
    known: FxHashMap<Maze, bool>,
    /// The user was promised answers at the next save, so until then a new case gets the solver's.
    pub awaits_save: bool,
}

#[derive(Clone, PartialEq)]
struct SavedInput {
    modified: Option<SystemTime>,
    cases: Cases,
}

/// What [`AnswerPlan::follow_save`] did.
pub struct FollowedSave {
    pub plan: AnswerPlan,
    /// Why the answers that were promised are not written.
    pub warning: Option<String>,
}

pub fn cases_of(document: &Document) -> Cases {
    document.cases().iter().map(|case| case.maze().cloned()).collect()
}

impl SavedInput {
    fn read(input: &Path) -> io::Result<Option<Self>> {
        let Some(decoded) = workspace::read_if_present(input)? else { return Ok(None) };
        let modified = input.metadata()?.modified().ok();
        Ok(Some(Self { modified, cases: cases_of(&Document::parse(decoded.text)) }))
    }
}

impl AnswerPlan {
    /// A plan that knows no answer yet.
    pub fn new(input: &Path) -> io::Result<Self> {
        let answers = workspace::read_if_present(&workspace::answers_path(input))?;
        Ok(Self {
            input: input.into(),
            saved: SavedInput::read(input)?,
            answers_text: answers.map(|decoded| decoded.text),
            known: FxHashMap::default(),
            awaits_save: true,
        })
    }

    pub fn has_answers_file(&self) -> bool {
        self.answers_text.is_some()
    }

    /// Keeps the answers that the file has, right or wrong. They are those of the saved cases, or else of `shown`.
    /// False if their number fits neither.
    pub fn keep_answers(&mut self, earlier: Option<&Self>, shown: &Cases) -> bool {
        if let Some(earlier) = earlier.filter(|earlier| earlier.answers_text == self.answers_text) {
            self.known = earlier.known.clone();
            if earlier.awaits_save {
                return true;
            }
        }
        let answers = self.answers();
        let count = answers.lines().count();
        let saved = self.saved.as_ref().map(|saved| &saved.cases);
        let Some(cases) = saved.into_iter().chain([shown]).find(|cases| cases.len() == count) else { return false };
        for (maze, (_, word)) in cases.iter().zip(answers.lines()) {
            let answer = [true, false].into_iter().find(|&is_yes| word == yes_or_no(is_yes));
            if let (Some(maze), Some(is_yes)) = (maze, answer) {
                self.known.insert(maze.clone(), is_yes);
            }
        }
        true
    }

    pub fn learn(&mut self, maze: Maze, is_yes: bool) {
        self.known.insert(maze, is_yes);
    }

    /// Writes the answers of `cases` now, unless other cases are saved in their place.
    pub fn write_if_saved(&mut self, cases: &Cases) -> io::Result<()> {
        if self.saved.as_ref().is_some_and(|saved| saved.cases != *cases) {
            return Ok(());
        }
        match self.answers_for(cases.iter().map(Option::as_ref), |_| None) {
            Some(answers) => self.write(&answers),
            None => Ok(()),
        }
    }

    /// Brings the answers file in step with the input, if that has been saved since the last look.
    pub fn follow_save(&self, pool: &SolverPool) -> Option<FollowedSave> {
        let saved = SavedInput::read(&self.input).ok()??;
        // A file is empty for a moment while some editors save it.
        if self.saved.as_ref() == Some(&saved) || saved.cases.is_empty() {
            return None;
        }
        let cells = pool.cells(saved.cases.iter().map(|maze| self.to_solve(maze.as_ref())), Priority::OpenFile);
        pool.wait(cells.iter().flatten(), WaitFor::Verdict, SOLVING_TIME);
        let answers = self.answers_for(saved.cases.iter().map(Option::as_ref), |case| cells[case].as_ref()?.answer());

        let mut plan = self.clone();
        let warning = match &answers {
            Some(answers) => {
                plan.known.extend(saved.cases.iter().flatten().cloned().zip(answers.iter().copied()));
                plan.write(answers).err().map(|error| format!("{error}. Update it from the code actions"))
            }
            None => Some("a case is broken or has no verdict. Mend that, and save again".into()),
        };
        plan.saved = Some(saved);
        let warning = warning.filter(|_| self.awaits_save);
        Some(FollowedSave { plan, warning: warning.map(|why| format!("The answers file is not updated: {why}.")) })
    }

    /// The answers file as a save of `document` would leave it, if the plan still holds for what is `on_disk`.
    /// A broken case is passed over, since it is being typed.
    pub fn preview(
        &self,
        on_disk: &Answers,
        document: &Document,
        solved: impl Fn(usize) -> Option<bool>,
    ) -> Option<Answers> {
        if self.answers().0 != on_disk.0 {
            return None;
        }
        let cases = document.cases();
        let valid: Vec<usize> = (0..cases.len()).filter(|&case| cases[case].maze().is_some()).collect();
        let answers = self.answers_for(valid.iter().map(|&case| cases[case].maze()), |index| solved(valid[index]))?;
        Some(Answers::new(self.text_with(&answers)))
    }

    fn to_solve<'a>(&self, maze: Option<&'a Maze>) -> Option<&'a Maze> {
        maze.filter(|maze| self.awaits_save && !self.known.contains_key(maze))
    }

    /// `None` unless every case has one.
    fn answers_for<'a>(
        &self,
        cases: impl Iterator<Item = Option<&'a Maze>>,
        solved: impl Fn(usize) -> Option<bool>,
    ) -> Option<Vec<bool>> {
        let answer = |(index, maze): (usize, Option<&Maze>)| match self.known.get(maze?) {
            Some(&is_yes) => Some(is_yes),
            None if self.awaits_save => solved(index),
            None => None,
        };
        cases.enumerate().map(answer).collect()
    }

    fn answers(&self) -> Answers {
        Answers::new(self.answers_text.clone().unwrap_or_default())
    }

    fn text_with(&self, answers: &[bool]) -> String {
        let old = self.answers();
        let count = old.lines().count();
        let agrees = old.lines().zip(answers).all(|((_, word), &is_yes)| word == yes_or_no(is_yes));
        match answers.get(count..) {
            Some([]) if agrees => old.0,
            Some(more) if agrees => old.appended(more),
            _ => old.rewritten(answers),
        }
    }

    fn write(&mut self, answers: &[bool]) -> io::Result<()> {
        let path = workspace::answers_path(&self.input);
        let text = self.text_with(answers);
        let old = path.is_file().then(|| workspace::read_for_update(&path)).transpose()?;
        if old.as_ref().map(|(decoded, _)| &decoded.text) != self.answers_text.as_ref() {
            self.known.clear();
            self.awaits_save = false;
            return Err(io::Error::other("it was changed meanwhile"));
        }
        match old {
            Some((decoded, _)) if decoded.text == text => {}
            Some((decoded, state)) => {
                let bytes = decoded.undecoded.restore(text.clone());
                let bytes = bytes.ok_or_else(|| io::Error::other("it is not valid text"))?;
                workspace::write_if_unchanged(&path, &state, &bytes)?;
            }
            None => workspace::write_if_unchanged(&path, &DiskState::ABSENT, text.as_bytes())?,
        }
        tracing::info!("{} has {} answers", path.display(), answers.len());
        self.answers_text = Some(text);
        self.awaits_save = false;
        Ok(())
    }
}
