//! A document at one moment. It never changes, so a request can take its time with it on any thread.

use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{TextDocumentContentChangeEvent, TextEdit, Url};

use super::errors::refusal;
use super::failures::Failures;
use super::neighbours::Neighbours;
use super::protocol::Tally;
use super::text::Text;
use crate::audit::FileCase;
use crate::lint::Edit;
use crate::pool::{Patience, Slot, Solver};
use crate::solve::Verdict;
use crate::syntax::Document;
use crate::workspace::{FileContext, MAX_BYTES, TOO_LARGE};

/// How long a request waits for a verdict. Some editors never ask a second time.
pub const REQUEST_WAIT: Duration = Duration::from_millis(100);

/// One for each case, or `None` for a broken one. Their solving goes on for as long as they are held.
pub type Slots = Arc<[Option<Arc<Slot>>]>;

/// Cheap to clone.
#[derive(Clone)]
pub struct Snapshot {
    pub uri: Url,
    /// `None` for a file that is not open.
    pub version: Option<i32>,
    /// Counts a buffer's changes, of its text or of anything else here.
    pub serial: u64,
    pub text: Text,
    /// An edit was skipped, so the text is not the editor's. No verdict is better than a wrong one.
    is_out_of_step: bool,
    pub neighbours: Arc<Neighbours>,
    pub failures: Arc<Failures>,
    pub solver: Arc<Solver>,
    reading: Arc<Reading>,
}

/// What follows from the text alone. The first to need it makes it.
struct Reading {
    since: Instant,
    document: OnceLock<Document>,
    slots: OnceLock<Slots>,
}

impl Reading {
    fn new() -> Arc<Self> {
        Arc::new(Self { since: Instant::now(), document: OnceLock::new(), slots: OnceLock::new() })
    }
}

impl Snapshot {
    pub fn new(uri: Url, version: Option<i32>, text: Text, neighbours: Neighbours, solver: Arc<Solver>) -> Self {
        let (neighbours, failures) = (Arc::new(neighbours), Arc::default());
        Self {
            uri,
            version,
            serial: 0,
            text,
            is_out_of_step: false,
            neighbours,
            failures,
            solver,
            reading: Reading::new(),
        }
    }

    pub fn edit(&mut self, version: i32, changes: &[TextDocumentContentChangeEvent]) {
        changes.iter().for_each(|change| self.text.apply(change));
        self.is_out_of_step &= changes.iter().all(|change| change.range.is_some());
        (self.version, self.reading) = (Some(version), Reading::new());
    }

    pub fn lose_edit(&mut self) {
        (self.is_out_of_step, self.reading) = (true, Reading::new());
    }

    /// The time since the text was last changed.
    pub fn age(&self) -> Duration {
        self.reading.since.elapsed()
    }

    pub fn why_unreadable(&self) -> Option<&'static str> {
        let out_of_step =
            self.is_out_of_step.then_some("an edit was over the limit of 64 MiB. Close it, and open it again");
        out_of_step.or((self.text.bytes() > MAX_BYTES).then_some(TOO_LARGE))
    }

    pub fn is_parsed(&self) -> bool {
        self.reading.document.get().is_some()
    }

    /// Empty if the text is unreadable.
    pub fn document(&self) -> &Document {
        let text = || if self.why_unreadable().is_some() { String::new() } else { self.text.contents() };
        self.reading.document.get_or_init(|| Document::parse(text()))
    }

    pub fn text_edits(&self, edits: &[Edit]) -> Vec<TextEdit> {
        self.text.edits(&self.document().text, edits)
    }

    pub fn context(&self) -> &FileContext {
        self.neighbours.context()
    }

    pub fn saved_path(&self) -> Result<&Path> {
        self.neighbours.path.as_deref().ok_or_else(|| refusal("this document is not a file yet. Save it first"))
    }

    /// The first call starts the solving.
    pub fn slots(&self) -> &Slots {
        let mazes = self.document().cases().iter().map(|case| case.maze());
        self.reading.slots.get_or_init(|| self.solver.slots(mazes, self.version.is_some()).into())
    }

    pub fn verdict(&self, case: usize) -> Option<Arc<Verdict>> {
        self.slots()[case].as_ref()?.verdict()
    }

    /// Whether any diagnostic depends on a verdict.
    pub fn expects_answers(&self) -> bool {
        self.context().answers.is_some() || !self.document().answers.is_empty()
    }

    /// Has the cases that the user is looking at solved first, and gives them a moment.
    pub fn attend_to(&self, cases: Range<usize>) {
        let slots = || self.slots()[cases.clone()].iter().flatten();
        self.solver.hurry(slots());
        self.solver.wait(slots(), Patience::UntilDone, REQUEST_WAIT);
    }

    pub fn wait_for_verdicts(&self, patience: Patience, limit: Duration) {
        self.solver.wait(self.slots().iter().flatten(), patience, limit);
    }

    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        for slot in self.slots().iter() {
            *match slot.as_ref().map(|slot| slot.verdict()).as_ref().map(Option::as_deref) {
                None => &mut tally.invalid,
                Some(None) => &mut tally.solving,
                Some(Some(Verdict::Yes(_))) => &mut tally.yes,
                Some(Some(Verdict::No(_))) => &mut tally.no,
                Some(Some(Verdict::Unknown | Verdict::InternalError)) => &mut tally.unknown,
            } += 1;
        }
        tally
    }

    /// The valid cases, with the answers known so far.
    pub fn entries(&self) -> Vec<FileCase> {
        let entry = |slot: &Arc<Slot>| FileCase { maze: slot.maze.clone(), yes: slot.answer() };
        self.slots().iter().flatten().map(entry).collect()
    }
}
