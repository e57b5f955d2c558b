//! The thread that knows which files the workspace has, and tells the main loop when one changes on disk.
//!
//! There is one way to find a change: walk the workspace and compare stamps. The system's watcher says when to do that
//! at once. It cannot see everything, such as the target of a link, so the thread also looks now and then.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use tower_lsp::lsp_types::{Diagnostic, MessageType, Url};

use super::diagnostics;
use super::event::{DocumentEvent, Event};
use super::known_tests::KnownTests;
use super::session::Session;
use super::stamps::{Stamp, Stamps};
use crate::problem::{self, FileKind, SetWarning, folder_of, pair_key};
use crate::workspace::{Watcher, config_candidates};

/// One save is several events. This long after the first, the rest are there.
const BURST: Duration = Duration::from_millis(20);
/// How often open documents, and a small workspace, are looked at again.
const POLL_INTERVAL: Duration = Duration::from_millis(500);
/// After a walk, the next one waits this many times as long as it took. So a large workspace costs 1% of a core.
const WALK_PAUSE_FACTOR: u32 = 100;

pub enum DiskNews {
    /// Something at or below this path was made, changed or deleted.
    Changed(PathBuf),
    /// The watcher has lost events, so anything may have changed.
    Missed,
    Roots {
        added: Vec<PathBuf>,
        removed: Vec<PathBuf>,
    },
    /// An open document is followed even if it lies outside the workspace.
    Opened(PathBuf),
    Closed(PathBuf),
}

struct Disk {
    session: Session,
    watcher: Option<Watcher>,
    roots: Vec<PathBuf>,
    /// `None` until the first look.
    documents: BTreeMap<PathBuf, Option<Stamps>>,
    tests: Arc<KnownTests>,
    /// Of the tests, their answers, and every maze.toml that applies to a test or a document.
    stamps: FxHashMap<PathBuf, Stamp>,
    folders: BTreeSet<PathBuf>,
    /// What is shown on the files that are not tests.
    diagnostics: BTreeMap<PathBuf, Vec<Diagnostic>>,
    needs_walk: bool,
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
            documents: BTreeMap::new(),
            tests: Arc::default(),
            stamps: FxHashMap::default(),
            folders: BTreeSet::new(),
            diagnostics: BTreeMap::new(),
            needs_walk: false,
            next_walk: Instant::now(),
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

impl Disk {
    fn step(&mut self, inbox: &mpsc::Receiver<DiskNews>) {
        if let Ok(first) = inbox.recv_timeout(if self.needs_walk { BURST } else { POLL_INTERVAL }) {
            std::thread::sleep(BURST);
            self.take_news(std::iter::once(first).chain(inbox.try_iter()).collect());
        }
        for (path, old) in &mut self.documents {
            let stamps = Some(Stamps::of(path));
            if *old != stamps
                && let Ok(uri) = Url::from_file_path(path)
            {
                *old = stamps;
                self.session.tell(&uri, DocumentEvent::DiskChanged);
            }
        }
        self.needs_walk |= self.outer_configs().any(|config| Stamp::of(&config) != self.stamps.get(&config).copied());
        let start = Instant::now();
        if std::mem::take(&mut self.needs_walk) || start >= self.next_walk {
            self.walk();
            self.next_walk = Instant::now() + start.elapsed() * WALK_PAUSE_FACTOR;
        }
    }

    fn take_news(&mut self, all_news: Vec<DiskNews>) {
        let mut edited = FxHashSet::default();
        for news in all_news {
            match news {
                DiskNews::Changed(path) => {
                    let kind = FileKind::of(&path);
                    let is_known = self.stamps.contains_key(&path);
                    if is_known && kind != FileKind::Config && path.is_file() {
                        edited.insert(path);
                    } else {
                        // A folder that was deleted and made again has an old name, and needs a new watch.
                        let was_folder = self.folders.remove(&path);
                        let matters_by_name = !matches!(kind, FileKind::Other | FileKind::BuildFile);
                        let may_matter =
                            || is_known || was_folder || matters_by_name || path.is_dir() || problem::is_test(&path);
                        self.needs_walk = self.needs_walk || may_matter();
                    }
                }
                DiskNews::Missed => self.needs_walk = true,
                DiskNews::Roots { added, removed } => {
                    self.roots.retain(|root| !removed.contains(root));
                    self.roots.extend(added);
                    self.needs_walk = true;
                }
                DiskNews::Opened(path) => _ = self.documents.insert(path, None),
                DiskNews::Closed(path) => _ = self.documents.remove(&path),
            }
        }
        self.stamps.extend(edited.iter().filter_map(|path| Some((path.clone(), Stamp::of(path)?))));
        self.tell_of_changes(edited.iter().collect(), Vec::new());
    }

    /// The places of the maze.toml files that a walk may not pass, though they apply to a root or a document.
    fn outer_configs(&self) -> impl Iterator<Item = PathBuf> + use<> {
        let folders = self.roots.iter().map(PathBuf::as_path).chain(self.documents.keys().map(|path| folder_of(path)));
        folders.flat_map(config_candidates).collect::<BTreeSet<_>>().into_iter().filter(|path| !path.is_dir())
    }

    /// Brings all that is known up to date.
    fn walk(&mut self) {
        let mut configs: BTreeSet<PathBuf> = self.outer_configs().collect();
        let (mut tests, mut answers, mut warnings) = (FxHashSet::default(), Vec::new(), Vec::new());
        let mut folders = BTreeSet::new();
        for found in self.roots.iter().map(|root| problem::walk(root)) {
            tests.extend(found.tests);
            answers.extend(found.answers);
            configs.extend(found.configs);
            folders.extend(found.folders);
            warnings.extend(found.warnings);
        }
        self.watch(folders);

        // The files are stamped before they are read, so that a change in between is noticed later.
        let tests = KnownTests::new(tests, &answers);
        let files = tests.paths.iter().chain(&configs).cloned().chain(answers);
        let mut stamps = FxHashMap::with_capacity_and_hasher(files.size_hint().0, FxBuildHasher);
        stamps.extend(files.filter_map(|path| Stamp::of(&path).map(|stamp| (path, stamp))));
        let old_stamps = std::mem::replace(&mut self.stamps, stamps);
        let old_tests = std::mem::replace(&mut self.tests, Arc::new(tests));
        let changed = self.stamps.iter().filter(|&(path, stamp)| old_stamps.get(path) != Some(stamp));
        let gone = old_stamps.keys().filter(|path| !self.stamps.contains_key(*path));
        let gone_tests = old_tests.paths.difference(&self.tests.paths).cloned().collect();
        self.tell_of_changes(changed.map(|(path, _)| path).chain(gone).collect(), gone_tests);

        configs.retain(|config| self.stamps.contains_key(config));
        self.diagnose_other_files(configs, &warnings);
    }

    /// Tells of each test that depends on one of these files, and of those that are `gone`.
    fn tell_of_changes(&self, files: Vec<&PathBuf>, gone: Vec<PathBuf>) {
        let (tests, others): (Vec<&PathBuf>, _) = files.into_iter().partition(|file| self.tests.paths.contains(*file));
        let mut changed: Vec<PathBuf> = if others.is_empty() || tests.len() == self.tests.paths.len() {
            tests.into_iter().cloned().collect()
        } else {
            let (configs, answers): (Vec<_>, Vec<_>) =
                others.into_iter().partition(|it| FileKind::of(it) == FileKind::Config);
            let tests = FxHashSet::from_iter(tests);
            let keys: FxHashSet<_> = answers.into_iter().map(|file| pair_key(file)).collect();
            let has_new_settings = |test: &Path| configs.iter().any(|config| test.starts_with(folder_of(config)));
            let is_changed =
                |test: &&PathBuf| tests.contains(test) || has_new_settings(test) || keys.contains(&pair_key(test));
            self.tests.paths.iter().filter(is_changed).cloned().collect()
        };
        changed.extend(gone);
        if !changed.is_empty() {
            changed.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
            self.session.events.send(Event::TestsChanged { changed, all: self.tests.clone() });
        }
    }

    fn diagnose_other_files(&mut self, configs: BTreeSet<PathBuf>, warnings: &[SetWarning]) {
        let mut files: BTreeMap<PathBuf, Option<&SetWarning>> = configs.into_iter().map(|file| (file, None)).collect();
        files.extend(warnings.iter().map(|warning| (warning.file.clone(), Some(warning))));
        let diagnosed = |(file, warning): (PathBuf, _)| {
            let diagnostics = diagnostics::of_other_file(&file, warning, self.session.client.encoding);
            (file, diagnostics)
        };
        let old = std::mem::replace(&mut self.diagnostics, files.into_iter().map(diagnosed).collect());
        for file in old.keys().chain(self.diagnostics.keys()).collect::<BTreeSet<_>>() {
            let new = self.diagnostics.get(file);
            if old.get(file) != new {
                self.session.events.send(Event::OtherFileDiagnosed(file.clone(), new.cloned().unwrap_or_default()));
            }
        }
    }

    /// `folders` are all that the workspace has now.
    fn watch(&mut self, folders: BTreeSet<PathBuf>) {
        let old = std::mem::replace(&mut self.folders, folders);
        let new: Vec<PathBuf> = self.folders.difference(&old).cloned().collect();
        let Some(watcher) = &mut self.watcher else { return };
        // A deleted folder's watch has gone with it.
        watcher.unwatch(old.difference(&self.folders).filter(|folder| folder.is_dir()).cloned().collect());
        if let Err(error) = watcher.watch(&new, &self.roots) {
            cannot_watch(&self.session, error);
            self.watcher = None;
        }
        // A file may have come into a new folder before its watch began, as in a checkout.
        self.needs_walk |= !new.is_empty() && !old.is_empty();
    }
}
