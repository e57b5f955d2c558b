//! All that the main loop can be told. Edits, verdicts, audits and disk changes reach it by this one way.

use std::path::PathBuf;
use std::sync::Arc;

use tokio::sync::{mpsc, oneshot};
use tower_lsp::lsp_types::{Diagnostic, TextDocumentContentChangeEvent, TextDocumentItem, Url};

use super::audit_result::AuditResult;
use super::failures::Failures;
use super::known_tests::KnownTests;
use super::lsp::capabilities::ClientCapabilities;
use super::lsp::extensions::{Settings, Tally};
use super::lsp::outbox::Outbox;
use super::other_files::OtherFiles;
use super::other_texts::OtherTexts;
use super::parse::VerdictCells;
use super::snapshot::Snapshot;
use crate::problem::{AnswerPlan, AuditMemo};

pub enum Event {
    /// The first event, and the only one of its kind.
    Initialize(Outbox, ClientCapabilities),
    Configured(Settings),
    Opened(TextDocumentItem),
    /// The client or a handler has something for an open document.
    Document(Url, DocumentEvent),
    Closed(Url),
    OpenUrisWanted(oneshot::Sender<Vec<Url>>),
    /// A job has ended. It was started for the document that was opened under that number, which may be closed by now.
    JobDone(Url, OpeningNumber, JobResult),
    /// The solver's pool has new verdicts.
    Verdicts,
    /// `changed` are the tests that are new or gone, or whose texts, answers or settings have changed on disk.
    TestsChanged {
        changed: Vec<PathBuf>,
        all: Arc<KnownTests>,
    },
    /// The diagnostics of a file that is not a test, such as maze.toml.
    OtherFileDiagnosed(PathBuf, Vec<Diagnostic>),
    /// With the files that the job had no time for.
    ClosedFilesChecked(Vec<ClosedFileReport>, Vec<PathBuf>),
    OtherTextsWanted(oneshot::Sender<OtherTexts>),
    /// What a compiler or a sanitizer said of a solution's source files. It replaces what they said before.
    SourcesDiagnosed(Vec<(Url, Vec<Diagnostic>)>),
    /// The reply comes once every answers file has followed the last save of its document.
    LastSavesWanted(oneshot::Sender<()>),
    Exit,
}

/// Tells a document from an earlier one of the same name, which its version cannot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct OpeningNumber(pub u64);

pub enum DocumentEvent {
    Edited {
        version: i32,
        changes: Vec<TextDocumentContentChangeEvent>,
    },
    /// An edit was over the size limit, and was skipped.
    EditLost,
    Saved,
    /// The document's file, answers or settings may have changed on disk.
    DiskChanged,
    AnswersPlanned(AnswerPlan),
    SolutionFailed(Failures),
    SnapshotWanted(oneshot::Sender<Option<Snapshot>>),
    /// The reply is the audit of the present text, or of a later one.
    AuditWanted(oneshot::Sender<Arc<AuditResult>>),
}

/// Each `revision` is that of the snapshot that the job worked on. A result is `None` if the job panicked.
pub enum JobResult {
    Diagnosed { revision: u64, diagnostics: Option<Vec<Diagnostic>> },
    Counted { revision: u64, count: Option<VerdictCount> },
    Audited(Option<(AuditResult, AuditMemory)>),
    DiskCompared { has_changed: bool },
    AnswersSaved { old: Option<Arc<AnswerPlan>>, new: Option<(AnswerPlan, anyhow::Result<()>)> },
}

/// What one audit of a document leaves to the next.
#[derive(Default)]
pub struct AuditMemory {
    pub cases: AuditMemo,
    pub other_files: OtherFiles,
}

pub struct VerdictCount {
    pub tally: Tally,
    pub cells: VerdictCells,
    pub expects_answers: bool,
}

pub struct ClosedFileReport {
    pub path: PathBuf,
    /// `None` if they are as they were last reported.
    pub diagnostics: Option<Vec<Diagnostic>>,
    /// The file and its tally, if some of its expected answers still wait for verdicts.
    pub unsolved: Option<(Snapshot, Tally)>,
}

/// The way to the main loop. It works on any thread, never waits, and keeps the order.
#[derive(Clone)]
pub struct Events(mpsc::UnboundedSender<Event>);

pub type Inbox = mpsc::UnboundedReceiver<Event>;

impl Events {
    pub fn channel() -> (Self, Inbox) {
        let (sender, inbox) = mpsc::unbounded_channel();
        (Self(sender), inbox)
    }

    /// Once the main loop has ended, nobody needs the event.
    pub fn send(&self, event: Event) {
        _ = self.0.send(event);
    }
}
