//! Hearing of changes on disk.

use std::path::PathBuf;

use notify::{Config, Event, EventKindMask, PathOp, RecommendedWatcher, RecursiveMode, WatchPathConfig, Watcher as _};

/// inotify needs a watch for each folder, so there we choose them and leave out the ignored ones.
const WATCHES_EACH_FOLDER: bool = cfg!(target_os = "linux");

pub struct Watcher(RecommendedWatcher);

impl Watcher {
    /// `on_change` gets each changed path, or `None` when changes were missed.
    pub fn new(on_change: impl Fn(Option<PathBuf>) + Send + 'static) -> notify::Result<Self> {
        let on_event = move |event: notify::Result<Event>| match event {
            Ok(event) if !event.need_rescan() => event.paths.into_iter().map(Some).for_each(&on_change),
            _ => on_change(None),
        };
        // By default, every file that we read would wake the watcher's thread.
        let changes = EventKindMask::CORE | EventKindMask::ACCESS_CLOSE;
        RecommendedWatcher::new(on_event, Config::default().with_event_kinds(changes)).map(Self)
    }

    /// Starts to watch these folders, each of which is one of the `roots` or lies below one.
    /// It fails only when the system allows no more watches.
    pub fn watch(&mut self, folders: &[PathBuf], roots: &[PathBuf]) -> notify::Result<()> {
        let mode = if WATCHES_EACH_FOLDER { RecursiveMode::NonRecursive } else { RecursiveMode::Recursive };
        // A root may be a link to its folder.
        let config = WatchPathConfig::new(mode).with_dereference_symlinks(true);
        let wanted = folders.iter().filter(|folder| WATCHES_EACH_FOLDER || roots.contains(folder));
        self.update(wanted.map(|folder| PathOp::Watch(folder.clone(), config.clone())).collect())
    }

    pub fn unwatch(&mut self, folders: Vec<PathBuf>) {
        _ = self.update(folders.into_iter().map(PathOp::Unwatch).collect());
    }

    /// Skips each folder that fails, since one that is gone or locked has no files to report on.
    fn update(&mut self, mut operations: Vec<PathOp>) -> notify::Result<()> {
        while !operations.is_empty() {
            match self.0.update_paths(operations) {
                Ok(()) => break,
                Err(failure) if matches!(failure.source.kind, notify::ErrorKind::MaxFilesWatch) => {
                    return Err(failure.source);
                }
                Err(failure) => operations = failure.remaining,
            }
        }
        Ok(())
    }
}
