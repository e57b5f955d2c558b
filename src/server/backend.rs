//! One handler for each message. Each applies its change or takes its snapshot before its first `await`,
//! and that is what keeps messages in order.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use serde_json::Value;
use tokio::task::JoinSet;
use tower_lsp::LanguageServer;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;

use super::abilities::Abilities;
use super::buffer::Buffer;
use super::disk::{self, Disk};
use super::features::{actions, completion, formatting, hints, hover, lens, outline, paths};
use super::lifetime::Lifetime;
use super::neighbours::Neighbours;
use super::outbox::Outbox;
use super::session::{Session, path_of};
use super::snapshot::Snapshot;
use super::tasks::blocking;
use super::text::Text;
use super::{auditor, commands, protocol, publisher, solution};
use crate::workspace::FileKind;

/// The audit is a side note in a hover, so it may take only part of a frame.
const HOVER_WAITS_FOR_AUDIT: Duration = Duration::from_millis(5);
const MENU_WAITS_FOR_AUDIT: Duration = Duration::from_millis(100);

pub struct Backend {
    pub outbox: Outbox,
    lifetime: Lifetime,
    started: OnceLock<(Arc<Session>, Disk)>,
}

impl Backend {
    pub fn new(outbox: Outbox, lifetime: Lifetime) -> Self {
        Self { outbox, lifetime, started: OnceLock::new() }
    }

    fn started(&self) -> &(Arc<Session>, Disk) {
        self.started.get().expect("tower-lsp lets nothing through before `initialize` has succeeded")
    }

    fn session(&self) -> &Arc<Session> {
        &self.started().0
    }

    fn disk(&self) -> &Disk {
        &self.started().1
    }

    /// `None` for a document that is not open, or is over the limit.
    fn current(&self, document: &TextDocumentIdentifier) -> Option<(Arc<Buffer>, Snapshot)> {
        let buffer = self.session().buffer(&document.uri)?;
        let snapshot = buffer.snapshot();
        snapshot.why_unreadable().is_none().then_some((buffer, snapshot))
    }

    async fn read<T: Send + 'static>(
        &self,
        document: &TextDocumentIdentifier,
        job: impl FnOnce(&Snapshot) -> T + Send + 'static,
    ) -> Result<Option<T>> {
        let Some((buffer, snapshot)) = self.current(document) else { return Ok(None) };
        buffer.read(&snapshot, job).await.map(Some)
    }

    pub async fn edit_lost(&self, document: TextDocumentIdentifier) {
        self.session().buffer(&document.uri).inspect(|buffer| buffer.update(Snapshot::lose_edit));
    }

    pub async fn paths(&self, params: protocol::PathsParams) -> Result<Option<protocol::Paths>> {
        self.read(&params.text_document, move |snapshot| paths::paths(snapshot, params.range)).await
    }

    pub async fn solution(&self, params: protocol::SolutionParams) -> Result<protocol::SavedSolution> {
        let snapshot = self.session().require(&params.text_document.uri)?.snapshot();
        blocking(move || solution::saved(&snapshot)).await?
    }

    pub async fn save_solution(&self, params: protocol::SaveSolutionParams) -> Result<protocol::SavedSolution> {
        let snapshot = self.session().require(&params.text_document.uri)?.snapshot();
        blocking(move || solution::save(&snapshot, &params.command_line)).await?
    }

    pub async fn run_solution(&self, params: protocol::RunSolutionParams) -> Result<protocol::Run> {
        solution::run(self.session(), params).await
    }
}

fn folders(folders: Vec<WorkspaceFolder>) -> Vec<std::path::PathBuf> {
    folders.iter().filter_map(|folder| path_of(&folder.uri)).collect()
}

fn reconfigure(session: &Session, settings: Value) {
    session.configure(settings);
    session.refresh_hints();
    session.refresh_lenses();
    let budget = session.settings().budget();
    for buffer in session.buffers() {
        tokio::spawn(async move { commands::solve_again(&buffer, None, budget).await });
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let options = serde_json::from_value::<Option<_>>(params.initialization_options.unwrap_or_default());
        let options = options.map_err(|error| Error::invalid_params(format!("Bad initializationOptions: {error}")))?;
        let options: protocol::InitializationOptions = options.unwrap_or_default();
        let session = Session::new(self.outbox.clone(), Abilities::new(&params.capabilities, &options));
        let capabilities = session.abilities.offer();
        let roots = match params.workspace_folders.filter(|folders| !folders.is_empty()) {
            Some(several) => folders(several),
            None => params.root_uri.iter().filter_map(path_of).collect(),
        };
        let disk = Disk::new(roots);
        session.configure(options.settings);
        self.started.set((session, disk)).map_err(|_| Error::invalid_request())?;
        if let Some(editor) = params.process_id {
            tokio::spawn(self.lifetime.clone().end_with(editor));
        }
        self.lifetime.initialize();
        let server_info = ServerInfo { name: "maze-lsp".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
        Ok(InitializeResult { capabilities, server_info: Some(server_info) })
    }

    async fn initialized(&self, _: InitializedParams) {
        self.disk().start(self.session());
    }

    async fn shutdown(&self) -> Result<()> {
        self.lifetime.shut_down();
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        let (session, TextDocumentItem { uri, version, text, .. }) = (self.session(), params.text_document);
        let path = path_of(&uri);
        if path.as_deref().and_then(FileKind::of).is_some_and(|kind| kind != FileKind::Maze) {
            return;
        }
        let text = Text::new(&text, session.abilities.encoding);
        let neighbours = Neighbours::new(path, session.abilities.sets_line_ends);
        let buffer = Buffer::new(Snapshot::new(uri.clone(), Some(version), text, neighbours, session.solver.clone()));
        let mut tasks = JoinSet::new();
        tasks.spawn(publisher::follow(session.clone(), buffer.clone()));
        tasks.spawn(auditor::follow(session.clone(), buffer.clone()));
        session.open(&uri, buffer, tasks);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        let Some(buffer) = self.session().buffer(&params.text_document.uri) else { return };
        buffer.update(|snapshot| snapshot.edit(params.text_document.version, &params.content_changes));
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.session().close(&params.text_document.uri);
        path_of(&params.text_document.uri).into_iter().for_each(|path| self.disk().tell(disk::Event::Closed(path)));
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        let paths = params.changes.iter().filter_map(|change| path_of(&change.uri));
        paths.for_each(|path| self.disk().tell(disk::Event::Changed(path)));
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let (added, removed) = (folders(params.event.added), folders(params.event.removed));
        self.disk().tell(disk::Event::Roots { added, removed });
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        let session = self.session().clone();
        if let Some(settings) = params.settings.get("maze") {
            reconfigure(&session, settings.clone());
        } else if session.abilities.gives_settings {
            let items = vec![ConfigurationItem { scope_uri: None, section: Some("maze".into()) }];
            let answer = session.outbox.request::<request::WorkspaceConfiguration>(ConfigurationParams { items });
            tokio::spawn(async move {
                let sections = answer.await.into_iter().flatten().filter(|section| !section.is_null());
                sections.for_each(|settings| reconfigure(&session, settings));
            });
        }
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position_params;
        let Some((buffer, snapshot)) = self.current(&text_document) else { return Ok(None) };
        let review = buffer.reviews.of(&snapshot, HOVER_WAITS_FOR_AUDIT).await;
        let is_markdown = self.session().abilities.reads_markdown;
        buffer.read(&snapshot, move |snapshot| hover::hover(snapshot, position, review.as_deref(), is_markdown)).await
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        let wanted = self.session().settings().hints;
        self.read(&params.text_document, move |snapshot| hints::hints(snapshot, params.range, wanted)).await
    }

    async fn document_symbol(&self, params: DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
        let is_nested = self.session().abilities.nests_symbols;
        self.read(&params.text_document, move |snapshot| outline::symbols(snapshot, is_nested)).await
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.read(&params.text_document, outline::folds).await
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.read(&params.text_document, formatting::text_edits).await?.transpose()
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position;
        let as_snippets = self.session().abilities.expands_snippets;
        self.read(&text_document, move |snapshot| completion::complete(snapshot, position, as_snippets).into()).await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let Some((buffer, snapshot)) = self.current(&params.text_document) else { return Ok(None) };
        let mut only = params.context.only;
        if params.context.trigger_kind == Some(CodeActionTriggerKind::AUTOMATIC) {
            // For the light bulb, which shows no action on the whole file.
            only.get_or_insert_with(|| vec![CodeActionKind::QUICKFIX, CodeActionKind::REFACTOR]);
        } else {
            buffer.reviews.of(&snapshot, MENU_WAITS_FOR_AUDIT).await;
        }
        let (abilities, review) = (self.session().abilities, buffer.reviews.latest());
        let job = move |snapshot: &Snapshot| actions::at(abilities, snapshot, params.range, only, review.as_deref());
        buffer.read(&snapshot, job).await.map(Some)
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        let Some((buffer, snapshot)) = self.current(&params.text_document) else { return Ok(None) };
        Ok(Some(lens::lens(self.session(), &buffer, &snapshot).await.into_iter().collect()))
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        commands::execute(self.session(), &params.command, params.arguments).await.map(|()| None)
    }
}
