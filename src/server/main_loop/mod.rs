//! The one owner of the server's state: the documents, the timers, and what was last published.
//!
//! It takes an [`Event`], notes what that makes due, starts the jobs that are due on other threads, and sleeps until
//! the next event or timer. A job reports back with an event of its own.

mod auditing;
mod closed_files;
mod open_document;
mod published;
mod timer;

use std::path::PathBuf;
use std::time::Instant;

use rustc_hash::FxHashMap;
use tokio::sync::oneshot;
use tokio::time::sleep_until;
use tower_lsp::lsp_types::{Diagnostic, TextDocumentItem, Url};

use super::event::{DocumentEvent, Event, Events, Inbox, OpeningNumber};
use super::lsp::extensions::Settings;
use super::lsp::positions::Text;
use super::lsp::uri::{normalized, path_of};
use super::other_texts::OtherTexts;
use super::session::Session;
use super::snapshot::{Environment, Snapshot};
use crate::pool::SolverPool;
use crate::problem::FileKind;
use closed_files::ClosedFiles;
use open_document::{OpenDocument, VERDICT_INTERVAL};
use published::Published;

struct MainLoop {
    session: Session,
    env: Environment,
    /// By their normalized URIs.
    documents: FxHashMap<Url, OpenDocument>,
    other_texts: OtherTexts,
    /// Closed documents that may still have to bring their answers files in step with their last save.
    closing: Vec<OpenDocument>,
    openings: u64,
    closed_files: ClosedFiles,
    published: Published,
    has_new_verdicts: bool,
    next_verdict_report: Instant,
    last_saves_reply: Option<oneshot::Sender<()>>,
    is_exiting: bool,
}

pub async fn run(events: Events, mut inbox: Inbox) {
    let Some(Event::Initialize(outbox, client)) = inbox.recv().await else { return };
    let mut main_loop = MainLoop::new(Session { events, outbox, client });
    while !main_loop.has_ended() {
        let deadline = main_loop.deadline();
        tokio::select! {
            biased;
            Some(event) = inbox.recv() => main_loop.handle(event),
            () = sleep_until(deadline.unwrap_or_else(Instant::now).into()), if deadline.is_some() => {}
        }
        // A burst of edits is taken whole, so that only its last text is worked on.
        while let Ok(event) = inbox.try_recv() {
            main_loop.handle(event);
        }
        main_loop.start_due_jobs(Instant::now());
    }
}

impl MainLoop {
    fn new(session: Session) -> Self {
        let settings = Settings::default();
        let events = session.events.clone();
        let pool = SolverPool::start(settings.budget(), move || events.send(Event::Verdicts));
        Self {
            env: Environment { client: session.client, settings, pool },
            documents: FxHashMap::default(),
            other_texts: OtherTexts::default(),
            closing: Vec::new(),
            openings: 0,
            closed_files: ClosedFiles::new(session.events.clone()),
            published: Published::new(session.outbox.clone()),
            has_new_verdicts: false,
            next_verdict_report: Instant::now(),
            last_saves_reply: None,
            is_exiting: false,
            session,
        }
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Initialize(..) => {}
            Event::Configured(settings) => self.configure(settings),
            Event::Opened(item) => self.open(item),
            Event::Document(uri, event) => match self.documents.get_mut(&normalized(&uri)) {
                Some(document) => document.handle(event),
                None => match (event, self.other_texts.0.get_mut(&normalized(&uri))) {
                    (DocumentEvent::SnapshotWanted(reply), _) => _ = reply.send(None),
                    (DocumentEvent::Edited { changes, .. }, Some(text)) => changes.iter().for_each(|it| text.apply(it)),
                    _ => {}
                },
            },
            Event::OtherTextsWanted(reply) => _ = reply.send(self.other_texts.clone()),
            Event::Closed(uri) => self.close(&uri),
            Event::OpenUrisWanted(reply) => _ = reply.send(self.documents.keys().cloned().collect()),
            Event::JobDone(uri, opening, result) => {
                let mut candidates = self.documents.get_mut(&normalized(&uri)).into_iter().chain(&mut self.closing);
                if let Some(document) = candidates.find(|document| document.opening == opening) {
                    document.finish_job(result);
                }
            }
            Event::Verdicts => self.has_new_verdicts = true,
            Event::TestsChanged { changed, all } => {
                self.documents.values_mut().for_each(OpenDocument::workspace_changed);
                self.closed_files.set_tests(all);
                self.closed_files.check_again(changed);
            }
            Event::OtherFileDiagnosed(path, diagnostics) => self.show_closed_file(path, diagnostics),
            Event::ClosedFilesChecked(reports, left) => {
                for (path, diagnostics) in self.closed_files.finish_job(reports, left) {
                    self.show_closed_file(path, diagnostics);
                }
            }
            Event::SourcesDiagnosed(sources) => self.published.show_sources(sources),
            Event::LastSavesWanted(reply) => {
                self.documents.values_mut().for_each(OpenDocument::save_answers);
                self.last_saves_reply = Some(reply);
            }
            Event::Exit => {
                self.is_exiting = true;
                self.closing.extend(self.documents.drain().map(|(_, document)| document.closed()));
            }
        }
    }

    fn show_closed_file(&mut self, path: PathBuf, diagnostics: Vec<Diagnostic>) {
        if (!diagnostics.is_empty() || self.published.has_closed_files())
            && let Ok(uri) = Url::from_file_path(path)
            && !self.documents.contains_key(&uri)
        {
            self.published.show_closed_file(uri, diagnostics);
        }
    }

    fn configure(&mut self, settings: Settings) {
        if settings == self.env.settings {
            return;
        }
        tracing::info!("new settings: {settings:?}");
        self.env.settings = settings;
        self.env.pool.set_budget(settings.budget());
        for document in self.documents.values_mut() {
            document.configure(settings);
        }
        if !self.documents.is_empty() {
            self.session.refresh_hints();
            self.session.refresh_lenses();
        }
    }

    fn open(&mut self, item: TextDocumentItem) {
        let kind = path_of(&item.uri).as_deref().map(FileKind::of);
        if matches!(kind, Some(FileKind::Answers | FileKind::Config | FileKind::IgnoreRules)) {
            self.other_texts.0.insert(normalized(&item.uri), Text::new(&item.text, self.env.client.encoding));
            return;
        }
        tracing::info!("opened {} ({} bytes)", item.uri, item.text.len());
        self.openings += 1;
        self.published.hand_to_editor(&item.uri);
        let key = normalized(&item.uri);
        let snapshot = Snapshot::new(self.env.clone(), item.uri, Some(item.version), &item.text);
        self.documents.insert(key, OpenDocument::new(self.session.clone(), OpeningNumber(self.openings), snapshot));
    }

    fn close(&mut self, uri: &Url) {
        if self.other_texts.0.remove(&normalized(uri)).is_some() {
            return;
        }
        tracing::info!("closed {uri}");
        self.published.take_from_editor(uri);
        self.closed_files.check_again(path_of(uri).into_iter().collect());
        if let Some(document) = self.documents.remove(&normalized(uri)) {
            self.closing.push(document.closed());
        }
    }

    fn start_due_jobs(&mut self, now: Instant) {
        if self.has_new_verdicts && now >= self.next_verdict_report {
            self.has_new_verdicts = false;
            self.next_verdict_report = now + VERDICT_INTERVAL;
            self.env.pool.listen_again();
            self.documents.values_mut().for_each(OpenDocument::count_again);
            self.closed_files.count_again();
        }
        for document in self.documents.values_mut().chain(&mut self.closing) {
            document.start_due_jobs(now, &self.other_texts);
        }
        self.closing.retain(OpenDocument::is_saving_answers);
        let is_saving = self.documents.values().chain(&self.closing).any(OpenDocument::is_saving_answers);
        if !is_saving && let Some(reply) = self.last_saves_reply.take() {
            _ = reply.send(());
        }
        self.closed_files.start_next_job(&self.env, || self.documents.keys().filter_map(path_of).collect());
    }

    fn deadline(&self) -> Option<Instant> {
        let verdict_report = self.has_new_verdicts.then_some(self.next_verdict_report);
        self.documents.values().filter_map(OpenDocument::deadline).chain(verdict_report).min()
    }

    fn has_ended(&self) -> bool {
        self.is_exiting && self.closing.is_empty()
    }
}
