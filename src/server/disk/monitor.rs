//! Works out which files a change on disk bears on.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use tower_lsp::lsp_types::MessageType;

use super::Event;
use super::reports::Reports;
use crate::server::neighbours::{self, Stamp};
use crate::server::session::Session;
use crate::workspace::{self, FileKind, Watcher};

/// One save is several events. This long after the first, the rest are there.
const BURST: Duration = Duration::from_millis(20);
/// How often the few files are looked at that matter and may lie outside every watched folder.
const POLL: Duration = Duration::from_millis(500);
/// Walking takes at most one part in this many of the time, however busy the disk is.
const WALK_SHARE: u32 = 10;

pub struct Monitor {
    session: Arc<Session>,
    events: mpsc::Sender<Event>,
    watcher: Option<Watcher>,
    roots: Vec<PathBuf>,
    /// No watcher tells when these come back.
    absent_roots: Vec<PathBuf>,
    /// The .maze and maze.toml files below the roots.
    found: BTreeSet<PathBuf>,
    /// The maze.toml files that apply to the roots and to open documents.
    configs: BTreeSet<Stamp>,
    needs_walk: bool,
    next_walk: Instant,
    next_poll: Instant,
    to_check: BTreeSet<PathBuf>,
    reports: Reports,
}

impl Monitor {
    pub fn new(session: Arc<Session>, events: mpsc::Sender<Event>) -> Self {
        Self {
            reports: Reports::new(session.clone()),
            session,
            events,
            watcher: None,
            roots: Vec::new(),
            absent_roots: Vec::new(),
            found: BTreeSet::new(),
            configs: BTreeSet::new(),
            needs_walk: false,
            next_walk: Instant::now(),
            next_poll: Instant::now(),
            to_check: BTreeSet::new(),
        }
    }

    pub fn run(mut self, inbox: &mpsc::Receiver<Event>) {
        loop {
            // A bug that one file shows must not end the watch over the others.
            _ = catch_unwind(AssertUnwindSafe(|| self.step(inbox)));
        }
    }

    /// Checks one file at most, so that news never waits for a whole workspace.
    fn step(&mut self, inbox: &mpsc::Receiver<Event>) {
        let due = if self.needs_walk { self.next_poll.min(self.next_walk) } else { self.next_poll };
        let idle =
            if self.to_check.is_empty() { due.saturating_duration_since(Instant::now()) } else { Duration::ZERO };
        if let Ok(first) = inbox.recv_timeout(idle) {
            std::thread::sleep(BURST.min(idle));
            std::iter::once(first).chain(inbox.try_iter()).for_each(|event| self.handle(event));
        }
        let now = Instant::now();
        if now >= self.next_poll {
            self.next_poll = now + POLL;
            self.poll();
        }
        if now >= self.next_walk && std::mem::take(&mut self.needs_walk) {
            self.walk();
            self.next_walk = now + now.elapsed() * WALK_SHARE;
        }
        if let Some(path) = self.to_check.pop_first() {
            self.check(&path);
        }
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Changed(path) => self.changed(&path),
            Event::Closed(path) => self.check(&path),
            Event::Missed => {
                self.to_check.extend(self.found.iter().cloned());
                self.needs_walk = true;
            }
            Event::Roots { added, removed } => {
                self.roots.retain(|root| !removed.contains(root));
                self.roots.extend(added);
                self.needs_walk = true;
            }
            Event::WatchYourself => {
                let events = self.events.clone();
                let watcher = Watcher::new(move |path| _ = events.send(path.map_or(Event::Missed, Event::Changed)));
                self.watcher = watcher.map_err(|error| self.cannot_watch(error)).ok();
                self.needs_walk = true;
            }
        }
    }

    fn changed(&mut self, path: &Path) {
        let kind = FileKind::of(path);
        let scope = if kind == Some(FileKind::Config) { path.parent().unwrap_or(path) } else { path };
        let is_affected = |file: &Path| file.starts_with(scope) || workspace::answers_path(file) == path;
        let affected: Vec<PathBuf> =
            self.found_from(&scope.with_extension("")).filter(|file| is_affected(file)).cloned().collect();
        self.needs_walk |= match kind {
            Some(FileKind::Maze | FileKind::Config) => self.found.contains(path) != path.is_file() || path.is_dir(),
            Some(FileKind::IgnoreRules) => true,
            Some(FileKind::Answers) => path.is_dir(),
            None => !affected.is_empty() || path.is_dir(),
        };
        self.to_check.extend(affected);
        if matches!(kind, Some(FileKind::Answers | FileKind::Config)) {
            let mut buffers = self.session.buffers();
            buffers.retain(|buffer| buffer.snapshot().neighbours.path.as_deref().is_some_and(is_affected));
            buffers.iter().for_each(|buffer| buffer.reload_neighbours());
        }
    }

    /// The files whose paths begin with these characters. They lie together, so a flood of events stays cheap.
    fn found_from<'a>(&'a self, start: &'a Path) -> impl Iterator<Item = &'a PathBuf> {
        let bytes = start.as_os_str().as_encoded_bytes();
        self.found
            .range(start.to_owned()..)
            .take_while(move |file| file.as_os_str().as_encoded_bytes().starts_with(bytes))
    }

    fn walk(&mut self) {
        let absent_roots = self.roots.iter().filter(|root| !root.is_dir()).cloned().collect();
        let (mut found, mut folders) = (BTreeSet::new(), Vec::new());
        for below in self.roots.iter().map(|root| workspace::walk(root)) {
            found.extend(below.mazes.into_iter().chain(below.configs));
            folders.extend(below.folders);
        }
        self.to_check.extend(found.symmetric_difference(&self.found).cloned());
        self.found = found;
        self.absent_roots = absent_roots;
        match self.watcher.as_mut().map(|watcher| watcher.watch(&self.roots, &folders)) {
            // A file may have come into a new folder before its watch began.
            Some(Ok(has_new_folder)) => self.needs_walk = has_new_folder,
            Some(Err(error)) => self.cannot_watch(error),
            None => {}
        }
    }

    fn cannot_watch(&self, error: notify::Error) {
        let advice = "Closed files may show old diagnostics. List large folders in .gitignore, and restart the server";
        let message = format!("maze-lsp cannot watch the whole workspace: {}. {advice}.", error.set_paths(Vec::new()));
        self.session.outbox.show(MessageType::WARNING, message);
    }

    fn poll(&mut self) {
        self.needs_walk |= self.absent_roots.iter().any(|root| root.is_dir());
        let mut configs: Vec<PathBuf> = self.roots.iter().filter_map(|root| workspace::config_path(root)).collect();
        for buffer in self.session.buffers() {
            let neighbours = buffer.snapshot().neighbours;
            configs.extend(neighbours.path.as_deref().and_then(neighbours::config_path));
            if neighbours.have_changed() {
                buffer.reload_neighbours();
            }
        }
        let old = std::mem::replace(&mut self.configs, configs.into_iter().map(Stamp::of).collect());
        // The watcher tells of those that the walk finds.
        for Stamp { path, .. } in old.symmetric_difference(&self.configs).filter(|it| !self.found.contains(&it.path)) {
            let below = self.found.iter().filter(|file| path.parent().is_some_and(|folder| file.starts_with(folder)));
            self.to_check.extend(below.chain([path]).cloned());
        }
        self.reports.catch_up();
    }

    fn check(&mut self, path: &Path) {
        if self.found.contains(path) || self.configs.iter().any(|config| config.path == path) {
            self.reports.check(path);
        } else {
            self.reports.clear(path);
        }
    }
}
