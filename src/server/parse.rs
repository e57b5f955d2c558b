//! What follows from a document's text alone: its cases, and the cells for their verdicts.
//!
//! The first thread to need either makes it, from that of an earlier text. So a key costs only the cases that it touches.

use std::sync::{Arc, OnceLock};
use std::time::Instant;

use parking_lot::Mutex;

use crate::pool::{Priority, SolverPool, VerdictCell};
use crate::syntax::{Case, Document};

/// One for each case, or `None` for a broken one. Their solving goes on for as long as they are held.
pub type VerdictCells = Arc<[Option<Arc<VerdictCell>>]>;

/// A case takes about 1 KiB once it is solved and audited, so more than this many would take the server towards 1 GiB.
const MAX_SOLVED_CASES: usize = 500_000;
pub const TOO_MANY_CASES: &str =
    "it is over the editor's limit of 500,000 cases. Split it, or run `maze-lsp solve` and `maze-lsp check` on it";

pub struct Parse {
    pub edited_at: Instant,
    /// The newest earlier text that was parsed, until this one is.
    earlier: Mutex<Option<Arc<Parse>>>,
    document: OnceLock<Document>,
    /// From when the document is made until the cells are.
    unchanged: Mutex<Option<UnchangedCells>>,
    cells: OnceLock<VerdictCells>,
}

/// The cells of an earlier text, of which so many at the start and at the end are still valid.
struct UnchangedCells {
    cells: VerdictCells,
    before: usize,
    after: usize,
}

impl Parse {
    pub fn first() -> Arc<Self> {
        Self::from_earlier(None)
    }

    pub fn of(document: Document) -> Arc<Self> {
        let parse = Self::first();
        parse.document.get_or_init(|| document);
        parse
    }

    /// The parse of the text that follows this one.
    pub fn next(self: &Arc<Self>) -> Arc<Self> {
        let unused = self.earlier.lock().take();
        // Without `unused`, this one is parsed or being parsed, or it is the first.
        Self::from_earlier(Some(unused.unwrap_or_else(|| self.clone())))
    }

    fn from_earlier(earlier: Option<Arc<Self>>) -> Arc<Self> {
        Arc::new(Self {
            edited_at: Instant::now(),
            earlier: Mutex::new(earlier),
            document: OnceLock::new(),
            unchanged: Mutex::default(),
            cells: OnceLock::new(),
        })
    }

    pub fn is_done(&self) -> bool {
        self.document.get().is_some()
    }

    /// False until the text is parsed.
    pub fn has_too_many_cases(&self) -> bool {
        self.document.get().is_some_and(|document| document.cases().len() > MAX_SOLVED_CASES)
    }

    pub fn document(&self, text: impl FnOnce() -> String) -> &Document {
        self.document.get_or_init(|| {
            let earlier = self.earlier.lock().take();
            let Some((document, cells)) = earlier.and_then(Self::into_parts) else { return Document::parse(text()) };
            let edited = document.edited(text());
            *self.unchanged.lock() =
                cells.map(|cells| UnchangedCells { cells, before: edited.same_before, after: edited.same_after });
            edited.document
        })
    }

    /// It is copied only if a job is still at work on it.
    fn into_parts(self: Arc<Self>) -> Option<(Document, Option<VerdictCells>)> {
        let cells = self.cells.get().filter(|_| !self.has_too_many_cases()).cloned();
        let document = match Arc::try_unwrap(self) {
            Ok(parse) => parse.document.into_inner(),
            Err(shared) => shared.document.get().cloned(),
        };
        Some((document?, cells))
    }

    /// `cases` are those of this parse's document. The first call starts their solving, unless they are too many.
    pub fn cells(&self, cases: &[Case], pool: &SolverPool, priority: Priority) -> &VerdictCells {
        let look_up = |cases: &[Case]| pool.cells(cases.iter().map(Case::maze), priority);
        self.cells.get_or_init(|| {
            let unchanged = self.unchanged.lock().take();
            if self.has_too_many_cases() {
                return Arc::default();
            }
            let Some(UnchangedCells { cells, before, after }) = unchanged else { return look_up(cases).into() };
            let first = cells[..before].iter().cloned();
            let changed = look_up(&cases[before..cases.len() - after]);
            let last = cells[cells.len() - after..].iter().cloned();
            first.chain(changed).chain(last).collect()
        })
    }

    pub fn cells_if_started(&self) -> Option<&VerdictCells> {
        self.cells.get()
    }
}
