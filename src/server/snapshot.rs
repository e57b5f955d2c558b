//! A document at one moment. It never changes, so a request can take its time with it on any thread.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{
    DocumentChanges, OneOf, OptionalVersionedTextDocumentIdentifier, TextDocumentContentChangeEvent, TextDocumentEdit,
    TextEdit, Url, WorkspaceEdit,
};

use super::audit_result::AuditResult;
use super::disk_context::DiskContext;
use super::failures::Failures;
use super::lsp::capabilities::ClientCapabilities;
use super::lsp::errors::request_failed;
use super::lsp::extensions::{Settings, Tally};
use super::lsp::positions::Text;
use super::lsp::uri::path_of;
use super::parse::{Parse, TOO_MANY_CASES, VerdictCells};
use super::tasks::blocking;
use crate::audit::FileCase;
use crate::lint::{self, Edit, Finding, Rule};
use crate::maze::Maze;
use crate::pool::{Priority, SolverPool, VerdictCell, WaitFor};
use crate::problem::{self, AnswerPlan, FileContext};
use crate::solve::Verdict;
use crate::syntax::Document;
use crate::workspace::{MAX_BYTES, TOO_LARGE};

/// How long a request waits in all, for verdicts and for the audit. Some editors never ask a second time.
pub const REQUEST_WAIT: Duration = Duration::from_millis(100);
/// Time for an edited case to get its verdict, so that "solving" does not flash on the screen.
const SETTLE_TIME: Duration = Duration::from_millis(30);

/// What every snapshot is made with.
#[derive(Clone)]
pub struct Environment {
    pub client: ClientCapabilities,
    pub settings: Settings,
    pub pool: Arc<SolverPool>,
}

/// Cheap to clone.
#[derive(Clone)]
pub struct Snapshot {
    pub env: Environment,
    pub uri: Url,
    /// The editor's number for the text. `None` for a file that is not open.
    pub version: Option<i32>,
    /// Our own count of the changes to the text, and to all else that its diagnostics depend on.
    pub revision: u64,
    pub text: Text,
    /// An edit was skipped, so the text is not the editor's. No verdict is better than a wrong one.
    is_out_of_step: bool,
    pub disk: Arc<DiskContext>,
    pub answer_plan: Option<Arc<AnswerPlan>>,
    pub failures: Arc<Failures>,
    /// The newest audit, which may be of an older revision.
    pub audit: Option<Arc<AuditResult>>,
    /// The newest findings of this revision, so that a code action need not check the file again.
    pub findings: Arc<Mutex<Option<Arc<Vec<Finding>>>>>,
    /// When a request asked for this snapshot.
    pub asked_at: Instant,
    parse: Arc<Parse>,
}

impl Snapshot {
    pub fn new(env: Environment, uri: Url, version: Option<i32>, text: &str) -> Self {
        let disk = DiskContext::new(path_of(&uri), env.client.sets_line_ends);
        Self {
            text: Text::new(text, env.client.encoding),
            env,
            uri,
            version,
            revision: 0,
            is_out_of_step: false,
            disk: Arc::new(disk),
            answer_plan: None,
            failures: Arc::default(),
            audit: None,
            findings: Arc::default(),
            asked_at: Instant::now(),
            parse: Parse::first(),
        }
    }

    /// `None` if the path has no URI.
    pub fn of_closed_file(env: Environment, path: &Path, document: Document, context: FileContext) -> Option<Self> {
        let snapshot = Self::new(env, Url::from_file_path(path).ok()?, None, &document.text);
        Some(Self { disk: Arc::new(DiskContext::fixed(path.into(), context)), parse: Parse::of(document), ..snapshot })
    }

    pub fn edit(&mut self, version: i32, changes: &[TextDocumentContentChangeEvent]) {
        for change in changes {
            self.text.apply(change);
            let replaces_everything = change.range.is_none();
            if replaces_everything {
                self.is_out_of_step = false;
            }
        }
        self.version = Some(version);
        self.parse = self.parse.next();
    }

    pub fn lose_edit(&mut self) {
        self.is_out_of_step = true;
        self.parse = self.parse.next();
    }

    /// Runs `job` on this snapshot, on another thread.
    pub fn read<T, F>(&self, job: F) -> impl Future<Output = Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&Self) -> T + Send + 'static,
    {
        let snapshot = self.clone();
        blocking(move || job(&snapshot))
    }

    pub fn edited_at(&self) -> Instant {
        self.parse.edited_at
    }

    pub fn why_unreadable(&self) -> Option<&'static str> {
        if self.is_out_of_step {
            Some("an edit was over the limit of 64 MiB. Close it, and open it again")
        } else if self.text.bytes() > MAX_BYTES {
            Some(TOO_LARGE)
        } else {
            None
        }
    }

    /// Why the parsed text gets no verdicts, and so no answer to a request.
    pub fn why_unsolved(&self) -> Option<&'static str> {
        let too_many = self.parse.has_too_many_cases().then_some(TOO_MANY_CASES);
        self.why_unreadable().or(too_many)
    }

    pub fn is_parsed(&self) -> bool {
        self.parse.is_done()
    }

    /// Empty if the text is unreadable.
    pub fn document(&self) -> &Document {
        let text = || if self.why_unreadable().is_some() { String::new() } else { self.text.contents() };
        self.parse.document(text)
    }

    pub fn context(&self) -> &FileContext {
        self.disk.get()
    }

    /// What messages call the file of answers, such as `.ans file`.
    pub fn answers_label(&self) -> &str {
        match &self.context().answers[..] {
            [] => ".ans file",
            [file] => &file.label,
            _ => "answers files",
        }
    }

    pub fn current_audit(&self) -> Option<&Arc<AuditResult>> {
        self.audit.as_ref().filter(|audit| audit.revision == self.revision)
    }

    /// The edits of `maze-lsp fmt` for the `wanted` rules.
    pub fn format_edits(&self, wanted: impl Fn(Rule) -> bool) -> Result<Vec<Edit>> {
        if let Some(path) = &self.disk.path {
            if !problem::belongs_to_this_problem(path, self.document()) {
                return Ok(Vec::new());
            }
            problem::limits_for_formatting(problem::folder_of(path)).map_err(request_failed)?;
        }
        lint::format_edits(self.document(), &self.context().config.limits, wanted)
            .ok_or_else(|| request_failed("formatting would change the meaning of this file. Fix its errors first"))
    }

    pub fn text_edits(&self, edits: &[Edit]) -> Vec<TextEdit> {
        self.text.edits(&self.document().text, edits)
    }

    /// It names this version wherever the client can check that, so that it cannot land on a later text.
    pub fn workspace_edit(&self, edits: &[Edit]) -> WorkspaceEdit {
        let uri = self.uri.clone();
        let edits = self.text_edits(edits);
        if !self.env.client.checks_edit_versions {
            return WorkspaceEdit::new([(uri, edits)].into());
        }
        let text_document = OptionalVersionedTextDocumentIdentifier { uri, version: self.version };
        let edit = TextDocumentEdit { text_document, edits: edits.into_iter().map(OneOf::Left).collect() };
        WorkspaceEdit { document_changes: Some(DocumentChanges::Edits(vec![edit])), ..Default::default() }
    }

    /// The first call starts the solving. Empty if there are too many cases.
    pub fn verdict_cells(&self) -> &VerdictCells {
        let priority = if self.version.is_some() { Priority::OpenFile } else { Priority::ClosedFile };
        self.parse.cells(self.document().cases(), &self.env.pool, priority)
    }

    pub fn verdict(&self, case: usize) -> Option<Arc<Verdict>> {
        self.verdict_cells().get(case)?.as_ref()?.verdict()
    }

    /// The same, but it does not start the solving. That keeps a file's first diagnostics from waiting for its cells.
    pub fn verdict_so_far(&self, case: usize) -> Option<Arc<Verdict>> {
        self.parse.cells_if_started()?.get(case)?.as_ref()?.verdict()
    }

    /// Whether the case is YES, once that is known.
    pub fn answer(&self, case: usize) -> Option<bool> {
        self.verdict(case)?.answer()
    }

    /// Gives the answer to any maze, even one that this text does not have. All its calls together wait at most `limit`.
    pub fn solver(&self, limit: Duration) -> impl Fn(&Maze) -> Option<bool> {
        let deadline = Instant::now() + limit;
        move |maze| {
            let cell = self.env.pool.cells([Some(maze)].into_iter(), Priority::OpenFile).pop()??;
            self.env.pool.wait(
                [&cell].into_iter(),
                WaitFor::Verdict,
                deadline.saturating_duration_since(Instant::now()),
            );
            cell.answer()
        }
    }

    /// Whether it has answers to check, in a file of their own or beside its cases.
    pub fn expects_answers(&self) -> bool {
        !self.context().answers.is_empty() || !self.document().answers.is_empty()
    }

    /// Has the cases that the user is looking at solved first, and gives them a moment.
    pub fn prioritize(&self, cases: Range<usize>) {
        let cells = self.verdict_cells()[cases].iter().flatten();
        self.env.pool.prioritize(cells.clone());
        self.env.pool.wait(cells, WaitFor::Verdict, REQUEST_WAIT.saturating_sub(self.asked_at.elapsed()));
    }

    pub fn wait_for_verdicts(&self, limit: Duration) {
        self.env.pool.wait(self.verdict_cells().iter().flatten(), WaitFor::Verdict, limit);
    }

    /// Waits until every case has reached `wait_for`, but no later than [`SETTLE_TIME`] after the edit.
    pub fn settle(&self, wait_for: WaitFor) {
        let limit = SETTLE_TIME.saturating_sub(self.edited_at().elapsed());
        self.env.pool.wait(self.verdict_cells().iter().flatten(), wait_for, limit);
    }

    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        for cell in self.verdict_cells().iter() {
            let Some(cell) = cell else {
                tally.invalid += 1;
                continue;
            };
            match cell.verdict().map(|verdict| verdict.answer()) {
                Some(Some(true)) => tally.yes += 1,
                Some(Some(false)) => tally.no += 1,
                Some(None) => tally.unknown += 1,
                None => tally.solving += 1,
            }
        }
        tally
    }

    /// The valid cases, with the answers known so far.
    pub fn file_cases(&self) -> Vec<FileCase> {
        let file_case = |cell: &Arc<VerdictCell>| FileCase { maze: cell.maze.clone(), yes: cell.answer() };
        self.verdict_cells().iter().flatten().map(file_case).collect()
    }
}
