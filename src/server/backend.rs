//! One method for each message. Each sends its event to the main loop before it first waits, and that is what keeps
//! messages in order.

use std::sync::{OnceLock, mpsc};

use serde_json::Value;
use tower_lsp::LanguageServer;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;

use super::disk::{self, DiskNews};
use super::event::{DocumentEvent, Event, Events};
use super::handlers::{
    actions, commands, completion, formatting, hints, hover, initialize, lens, outline, paths, settings, solution,
    stress,
};
use super::lsp::extensions;
use super::lsp::lifecycle::Lifecycle;
use super::lsp::outbox::Outbox;
use super::lsp::uri::path_of;
use super::session::Session;
use super::snapshot::{REQUEST_WAIT, Snapshot};
use super::tasks::blocking;
use crate::problem;

pub struct Backend {
    events: Events,
    pub outbox: Outbox,
    lifecycle: Lifecycle,
    last_test: stress::LastTest,
    /// From `initialize`.
    started: OnceLock<(Session, Vec<std::path::PathBuf>)>,
    /// From `initialized`, before which the client would not hear of closed files.
    disk: OnceLock<mpsc::Sender<DiskNews>>,
}

impl Backend {
    pub fn new(events: Events, outbox: Outbox, lifecycle: Lifecycle) -> Self {
        Self {
            events,
            outbox,
            lifecycle,
            last_test: Default::default(),
            started: OnceLock::new(),
            disk: OnceLock::new(),
        }
    }

    fn session(&self) -> &Session {
        &self.started.get().expect("tower-lsp lets nothing through before `initialize` has succeeded").0
    }

    /// The first news starts the disk's thread.
    fn tell_disk(&self, news: DiskNews) {
        let start = || {
            let (sender, inbox) = mpsc::channel();
            disk::start(self.session().clone(), sender.clone(), inbox);
            sender
        };
        _ = self.disk.get_or_init(start).send(news);
    }

    /// `None` for a document that is not open, or is over a limit.
    async fn snapshot(&self, document: &TextDocumentIdentifier) -> Result<Option<Snapshot>> {
        let snapshot = self.session().snapshot(&document.uri).await?;
        Ok(snapshot.filter(|snapshot| snapshot.why_unsolved().is_none()))
    }

    pub(super) async fn read<T: Send + 'static>(
        &self,
        document: &TextDocumentIdentifier,
        handler: impl FnOnce(&Snapshot) -> T + Send + 'static,
    ) -> Result<Option<T>> {
        let Some(snapshot) = self.snapshot(document).await? else { return Ok(None) };
        snapshot.read(handler).await.map(Some)
    }

    pub async fn edit_lost(&self, document: TextDocumentIdentifier) {
        self.session().tell(&document.uri, DocumentEvent::EditLost);
    }

    pub async fn paths(&self, params: extensions::PathsParams) -> Result<Option<extensions::Paths>> {
        self.read(&params.text_document, move |snapshot| paths::paths(snapshot, params.range, params.reasons)).await
    }

    pub async fn audit(&self, params: extensions::DocumentParams) -> Result<extensions::AuditList> {
        commands::audit_list(self.session(), &params.text_document.uri).await
    }

    pub async fn solution(&self, params: solution::SolutionParams) -> Result<solution::SolutionInfo> {
        solution::solution(params).await
    }

    pub async fn is_solution(&self, params: extensions::DocumentParams) -> Result<bool> {
        solution::is_solution(params).await
    }

    pub async fn stress(&self, params: stress::StressParams) -> Result<stress::StressResult> {
        stress::stress(self.session(), &self.last_test, params).await
    }

    pub async fn solution_edited(&self, _: Value) {
        self.last_test.remove_marks();
    }

    pub async fn is_input(&self, params: extensions::DocumentParams) -> Result<bool> {
        blocking(move || path_of(&params.text_document.uri).is_some_and(|path| problem::is_test(&path))).await
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let options = initialize::options(&params)?;
        let client = initialize::client(&params, &options);
        let session = Session { events: self.events.clone(), outbox: self.outbox.clone(), client };
        self.started.set((session, initialize::roots(&params))).map_err(|_| Error::invalid_request())?;
        self.events.send(Event::Initialize(self.outbox.clone(), client));
        settings::apply(self.session(), options.settings);
        if let Some(editor) = params.process_id {
            tokio::spawn(self.lifecycle.clone().end_with(editor));
        }
        self.lifecycle.initialize();
        Ok(initialize::result(client))
    }

    async fn initialized(&self, _: InitializedParams) {
        let Some((session, roots)) = self.started.get() else { return };
        self.tell_disk(DiskNews::Roots { added: roots.clone(), removed: Vec::new() });
        settings::fetch_first(session);
    }

    async fn shutdown(&self) -> Result<()> {
        self.lifecycle.shut_down();
        // Helix kills the server as soon as it has the reply.
        self.session().finish_last_saves().await;
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        if let Some(path) = path_of(&params.text_document.uri) {
            self.tell_disk(DiskNews::Opened(path));
        }
        self.events.send(Event::Opened(params.text_document));
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        let VersionedTextDocumentIdentifier { uri, version } = params.text_document;
        self.session().tell(&uri, DocumentEvent::Edited { version, changes: params.content_changes });
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        self.session().tell(&params.text_document.uri, DocumentEvent::Saved);
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        if let Some(path) = path_of(&params.text_document.uri) {
            self.tell_disk(DiskNews::Closed(path));
        }
        self.events.send(Event::Closed(params.text_document.uri));
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let added = initialize::paths_of(&params.event.added);
        let removed = initialize::paths_of(&params.event.removed);
        self.tell_disk(DiskNews::Roots { added, removed });
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        settings::changed(self.session(), params.settings);
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position_params;
        Ok(self.read(&text_document, move |snapshot| hover::hover(snapshot, position)).await?.flatten())
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        self.read(&params.text_document, move |snapshot| hints::hints(snapshot, params.range)).await
    }

    async fn document_symbol(&self, params: DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
        self.read(&params.text_document, outline::symbols).await
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.read(&params.text_document, outline::folds).await
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.read(&params.text_document, formatting::text_edits).await?.transpose()
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position;
        self.read(&text_document, move |snapshot| completion::complete(snapshot, position).into()).await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let Some(mut snapshot) = self.snapshot(&params.text_document).await? else { return Ok(None) };
        if actions::waits_for_audit(&snapshot, &params.context) {
            snapshot.audit = self.session().audit(&snapshot, REQUEST_WAIT).await.or(snapshot.audit.take());
        }
        snapshot.read(move |snapshot| actions::at(snapshot, params.range, params.context)).await.map(Some)
    }

    async fn code_action_resolve(&self, action: CodeAction) -> Result<CodeAction> {
        actions::resolve(self.session(), action).await
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        let Some(snapshot) = self.snapshot(&params.text_document).await? else { return Ok(None) };
        Ok(Some(lens::lens(self.session(), &snapshot).await.into_iter().collect()))
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        commands::execute(self.session(), &params.command, params.arguments).await?;
        Ok(None)
    }
}
