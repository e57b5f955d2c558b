//! What the disk says about one document: its settings, its expected answers and its byte order mark.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use crate::analysis::{Answers, Surroundings};
use crate::workspace::{self, ConfigFile, Mark};

/// Read on first use, which is never on the async loop, and then fixed.
pub struct Neighbours {
    /// `None` for a document that was never saved.
    pub path: Option<PathBuf>,
    /// A mark is worth reporting only where the client can remove it.
    minds_mark: bool,
    loaded: OnceLock<Loaded>,
}

#[derive(Default)]
struct Loaded {
    surroundings: Surroundings,
    answers_error: Option<io::Error>,
    stamps: Vec<Stamp>,
}

/// Differs after a file is changed.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stamp {
    pub path: PathBuf,
    state: Option<(SystemTime, u64)>,
}

impl Stamp {
    pub fn of(path: PathBuf) -> Self {
        let state = path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok();
        Self { path, state }
    }
}

impl Neighbours {
    pub fn new(path: Option<PathBuf>, minds_mark: bool) -> Self {
        Self { path, minds_mark, loaded: OnceLock::new() }
    }

    pub fn afresh(&self) -> Self {
        Self::new(self.path.clone(), self.minds_mark)
    }

    pub fn surroundings(&self) -> &Surroundings {
        &self.loaded().surroundings
    }

    /// Why the .ans file that is there cannot be read.
    pub fn answers_error(&self) -> Option<&io::Error> {
        self.loaded().answers_error.as_ref()
    }

    pub fn have_changed(&self) -> bool {
        let (Some(path), Some(loaded)) = (&self.path, self.loaded.get()) else { return false };
        stamps(path) != loaded.stamps || self.mark(path) != loaded.surroundings.mark
    }

    fn mark(&self, path: &Path) -> Option<Mark> {
        self.minds_mark.then(|| workspace::mark_of(path))?
    }

    fn loaded(&self) -> &Loaded {
        self.loaded.get_or_init(|| self.path.as_deref().map(|path| self.load(path)).unwrap_or_default())
    }

    fn load(&self, path: &Path) -> Loaded {
        // Stamped first, so that a change during the reading is noticed later.
        let stamps = stamps(path);
        // A bad maze.toml gets diagnostics of its own.
        let config = config_path(path).and_then(|config| ConfigFile::read(&config).ok()).map(|file| file.config);
        let (answers, answers_error) = match workspace::read_if_present(&workspace::answers_path(path)) {
            Ok(decoded) => (decoded.map(|decoded| Answers(decoded.text)), None),
            Err(error) => (None, Some(error)),
        };
        let surroundings = Surroundings { config: config.unwrap_or_default(), answers, mark: self.mark(path) };
        Loaded { surroundings, answers_error, stamps }
    }
}

/// The maze.toml that applies to a file.
pub fn config_path(maze: &Path) -> Option<PathBuf> {
    workspace::config_path(maze.parent()?)
}

/// The maze.toml that applies to a file, or else the place for a new one.
pub fn config_place(maze: &Path) -> PathBuf {
    config_path(maze).unwrap_or_else(|| maze.with_file_name(crate::config::FILE_NAME))
}

fn stamps(maze: &Path) -> Vec<Stamp> {
    config_path(maze).into_iter().chain([workspace::answers_path(maze)]).map(Stamp::of).collect()
}
