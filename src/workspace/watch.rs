//! Hearing of changes on disk.

use std::path::PathBuf;

use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use rustc_hash::FxHashSet;

/// inotify needs a watch for each folder, so there we choose them and leave out the ignored ones.
const WATCHES_EACH_FOLDER: bool = cfg!(target_os = "linux");

pub struct Watcher {
    inner: RecommendedWatcher,
    watched: FxHashSet<PathBuf>,
}

impl Watcher {
    /// `on_change` gets each changed path, or `None` when changes were missed.
    pub fn new(on_change: impl Fn(Option<PathBuf>) + Send + 'static) -> notify::Result<Self> {
        let inner = notify::recommended_watcher(move |event: notify::Result<Event>| match event {
            Ok(event) if !event.need_rescan() => {
                let is_write = matches!(event.kind, EventKind::Access(AccessKind::Close(AccessMode::Write)));
                if is_write || !event.kind.is_access() {
                    event.paths.into_iter().map(Some).for_each(&on_change);
                }
            }
            _ => on_change(None),
        })?;
        Ok(Self { inner, watched: FxHashSet::default() })
    }

    /// Watches `folders`, which are all that matter at and below `roots`. Returns whether any is new.
    /// A folder that fails is an error only the first time, and the others are watched all the same.
    pub fn watch(&mut self, roots: &[PathBuf], folders: &[PathBuf]) -> notify::Result<bool> {
        let (wanted, mode) = if WATCHES_EACH_FOLDER {
            (folders, RecursiveMode::NonRecursive)
        } else {
            (roots, RecursiveMode::Recursive)
        };
        let old = std::mem::replace(&mut self.watched, wanted.iter().cloned().collect());
        for gone in old.difference(&self.watched) {
            _ = self.inner.unwatch(gone); // fails for a deleted folder, whose watch is gone already
        }
        // A folder that was deleted and made again has an old name, and needs a new watch.
        let mut failure = None;
        for folder in wanted.iter().filter(|&folder| WATCHES_EACH_FOLDER || !old.contains(folder)) {
            let error = self.inner.watch(folder, mode).err();
            // A folder that is gone or locked has no files to report on.
            failure = failure.or(error.filter(|_| !old.contains(folder) && folder.read_dir().is_ok()));
        }
        failure.map_or(Ok(!self.watched.is_subset(&old)), Err)
    }
}
