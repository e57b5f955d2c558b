//! The thread that knows which files the workspace has, and tells the main loop when one changes on disk.
//!
//! It watches the disk itself, because clients report less than they promise. A watcher cannot see everything either,
//! such as the target of a link, so the thread also looks again now and then.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use tower_lsp::lsp_types::MessageType;

use super::event::Event;
use super::session::Session;
use super::stamps::Stamps;
use crate::workspace::{self, FileKind, Watcher};

/// One save is several events. This long after the first, the rest are there.
const BURST: Duration = Duration::from_millis(20);
/// How often a small workspace is looked at again.
const LEAST_REST: Duration = Duration::from_millis(500);
/// After a look, the thread rests this many times as long as the look took. So a large workspace costs 1% of a core.
const REST_PER_WORK: u32 = 100;

pub enum DiskNews {
    /// Something at or below this path was made, changed or deleted.
    Changed(PathBuf),
    /// The watcher has lost events, so anything may have changed.
    Missed,
    Roots {
        added: Vec<PathBuf>,
        removed: Vec<PathBuf>,
    },
    /// The maze.toml of an open document is checked even if it lies outside the workspace.
    Opened(PathBuf),
    Closed(PathBuf),
}

struct Disk {
    session: Session,
    watcher: Option<Watcher>,
    roots: Vec<PathBuf>,
    documents: BTreeSet<PathBuf>,
    /// The inputs and the maze.toml files below the roots.
    files: BTreeMap<PathBuf, Stamps>,
    /// The maze.toml files that apply to a root or to an open document, and are not among `files`.
    outer_configs: BTreeMap<PathBuf, Stamps>,
    folders: BTreeSet<PathBuf>,
    to_walk: BTreeSet<PathBuf>,
    next_stamping: Instant,
    next_walk: Instant,
}

/// `news` is the other end of `inbox`.
pub fn start(session: Session, news: mpsc::Sender<DiskNews>, inbox: mpsc::Receiver<DiskNews>) {
    std::thread::spawn(move || {
        let watcher = Watcher::new(move |path| _ = news.send(path.map_or(DiskNews::Missed, DiskNews::Changed)));
        let mut disk = Disk {
            watcher: watcher.map_err(|error| cannot_watch(&session, error)).ok(),
            session,
            roots: Vec::new(),
            documents: BTreeSet::new(),
            files: BTreeMap::new(),
            outer_configs: BTreeMap::new(),
            folders: BTreeSet::new(),
            to_walk: BTreeSet::new(),
            next_stamping: Instant::now(),
            next_walk: Instant::now() + LEAST_REST,
        };
        loop {
            // A bug that one file shows must not end the watch over the others. The panic is logged.
            _ = catch_unwind(AssertUnwindSafe(|| disk.step(&inbox)));
        }
    });
}

fn cannot_watch(session: &Session, error: notify::Error) {
    let cause = error.set_paths(Vec::new());
    tracing::warn!("cannot watch the workspace: {cause}");
    let advice = "Changes to closed files may show late. List large folders in .gitignore, and restart the server";
    session.outbox.show(MessageType::WARNING, format!("maze-lsp cannot watch the whole workspace: {cause}. {advice}."));
}

/// When a look that began at `start` and has just ended is next due.
fn after_rest(start: Instant) -> Instant {
    Instant::now() + (start.elapsed() * REST_PER_WORK).max(LEAST_REST)
}

impl Disk {
    fn step(&mut self, inbox: &mpsc::Receiver<DiskNews>) {
        let next_look = self.next_stamping.min(self.next_walk);
        let rest =
            if self.to_walk.is_empty() { next_look.saturating_duration_since(Instant::now()) } else { Duration::ZERO };
        if let Ok(first) = inbox.recv_timeout(rest) {
            std::thread::sleep(BURST.min(rest));
            self.take_news(std::iter::once(first).chain(inbox.try_iter()).collect());
        }
        let start = Instant::now();
        if let Some(folder) = self.to_walk.pop_first() {
            self.to_walk.retain(|other| !other.starts_with(&folder));
            self.walk(&folder);
        } else if start >= self.next_walk {
            self.roots.clone().iter().for_each(|root| self.walk(root));
            self.next_walk = after_rest(start);
        }
        let start = Instant::now();
        if start >= self.next_stamping {
            self.compare_stamps();
            self.next_stamping = after_rest(start);
        }
    }

    fn take_news(&mut self, all_news: Vec<DiskNews>) {
        let mut changed = BTreeSet::new();
        for news in all_news {
            match news {
                DiskNews::Changed(path) => _ = changed.insert(path),
                DiskNews::Missed => changed.extend(self.roots.iter().cloned()),
                DiskNews::Roots { added, removed } => {
                    self.roots.retain(|root| !removed.contains(root));
                    self.roots.extend(added.iter().cloned());
                    self.to_walk.extend(added.into_iter().chain(removed));
                }
                DiskNews::Opened(path) => _ = self.documents.insert(path),
                DiskNews::Closed(path) => _ = self.documents.remove(&path),
            }
        }
        for path in changed {
            self.path_changed(&path);
        }
    }

    fn path_changed(&mut self, path: &Path) {
        let parent = path.parent().unwrap_or(path);
        let kind = FileKind::of(path);
        let affected: Vec<PathBuf> = if self.folders.contains(path) || path.is_dir() {
            // A folder that was deleted and made again has an old name, and needs a new watch.
            self.folders.remove(path);
            self.to_walk.insert(path.into());
            below(self.files.range(path.to_owned()..).map(|(file, _)| file), path)
        } else if matches!(kind, Some(FileKind::Config | FileKind::IgnoreRules)) {
            self.to_walk.insert(parent.into());
            below(self.files.range(parent.to_owned()..).map(|(file, _)| file), parent)
        } else if kind == Some(FileKind::Answers) {
            self.namesakes(path)
        } else if self.is_input(path) {
            vec![path.into()]
        } else {
            let gone = self.files.remove(path).map(|_| path.to_owned());
            return self.tell(Event::FilesGone, gone.into_iter().collect());
        };
        self.note_changed(affected);
    }

    fn is_input(&self, path: &Path) -> bool {
        let is_walked = |root: &PathBuf| path.starts_with(root) && !workspace::is_skipped(root, path);
        path.is_file() && workspace::is_input(path) && self.roots.iter().any(is_walked)
    }

    /// The files whose names begin as this one's does before its extension. They lie together in the map.
    fn namesakes(&self, path: &Path) -> Vec<PathBuf> {
        let stem = path.with_extension("");
        let begins_so =
            |file: &&PathBuf| file.as_os_str().as_encoded_bytes().starts_with(stem.as_os_str().as_encoded_bytes());
        let near = self.files.range(stem.clone()..).map(|(file, _)| file).take_while(begins_so);
        near.filter(|file| file.with_extension("") == stem).cloned().collect()
    }

    /// Brings what is known of a folder, and of all below it, up to date.
    fn walk(&mut self, folder: &Path) {
        let mut files = BTreeSet::new();
        let mut folders = BTreeSet::new();
        for root in &self.roots {
            // One root may lie inside another's ignored folder.
            let start = if root.starts_with(folder) { root } else { folder };
            let found = workspace::walk_within(root, start);
            files.extend(found.inputs.into_iter().chain(found.configs));
            folders.extend(found.folders);
        }

        let mut gone = below(self.files.range(folder.to_owned()..).map(|(file, _)| file), folder);
        gone.retain(|file| !files.contains(file));
        gone.iter().for_each(|file| _ = self.files.remove(file));
        self.tell(Event::FilesGone, gone);
        files.retain(|file| !self.files.contains_key(file));
        self.note_changed(files.into_iter().collect());
        self.watch(folder, folders);
    }

    /// `folders` are all that the workspace now has at and below `top`.
    fn watch(&mut self, top: &Path, folders: BTreeSet<PathBuf>) {
        let mut gone = below(self.folders.range(top.to_owned()..), top);
        gone.retain(|folder| !folders.contains(folder));
        gone.iter().for_each(|folder| _ = self.folders.remove(folder));
        let new: Vec<PathBuf> = folders.into_iter().filter(|folder| self.folders.insert(folder.clone())).collect();
        let Some(watcher) = &mut self.watcher else { return };
        // A deleted folder's watch has gone with it.
        gone.retain(|folder| folder.is_dir());
        watcher.unwatch(gone);
        if new.is_empty() {
            return;
        }
        tracing::debug!("watching {} more folders in {}", new.len(), top.display());
        if let Err(error) = watcher.watch(&new, &self.roots) {
            cannot_watch(&self.session, error);
            self.watcher = None;
        }
        // A file may have come into a new folder before its watch began.
        self.to_walk.insert(top.into());
    }

    fn compare_stamps(&mut self) {
        let has_changed = |(file, stamps): (&PathBuf, &Stamps)| (Stamps::of(file) != *stamps).then(|| file.clone());
        self.note_changed(self.files.iter().filter_map(has_changed).collect());

        let folders = self.roots.iter().map(PathBuf::as_path).chain(self.documents.iter().filter_map(|it| it.parent()));
        let configs = folders.filter_map(workspace::config_path).filter(|config| !self.files.contains_key(config));
        let configs = configs.map(|config| (config.clone(), Stamps::of(&config))).collect();
        let old = std::mem::replace(&mut self.outer_configs, configs);
        let is_gone =
            |config: &&PathBuf| !self.outer_configs.contains_key(*config) && !self.files.contains_key(*config);
        self.tell(Event::FilesGone, old.keys().filter(is_gone).cloned().collect());
        let changed = self.outer_configs.iter().filter(|(config, stamps)| old.get(*config) != Some(stamps));
        self.tell(Event::FilesChanged, changed.map(|(config, _)| config.clone()).collect());
    }

    /// The files are stamped before the main loop reads them, so that a change in between is noticed later.
    fn note_changed(&mut self, files: Vec<PathBuf>) {
        for file in &files {
            self.files.insert(file.clone(), Stamps::of(file));
        }
        self.tell(Event::FilesChanged, files);
    }

    fn tell(&self, event: fn(Vec<PathBuf>) -> Event, files: Vec<PathBuf>) {
        if !files.is_empty() {
            self.session.events.send(event(files));
        }
    }
}

/// The first of these sorted paths, as far as they lie at or below `folder`.
fn below<'a>(sorted: impl Iterator<Item = &'a PathBuf>, folder: &Path) -> Vec<PathBuf> {
    sorted.take_while(|path| path.starts_with(folder)).cloned().collect()
}
