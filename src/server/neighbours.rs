//! What the disk says about one document: its settings, its expected answers and its byte order mark.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use crate::syntax::Bom;
use crate::workspace::{self, FileContext};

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
    context: FileContext,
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

    pub fn context(&self) -> &FileContext {
        &self.loaded().context
    }

    /// Why the .ans file that is there cannot be read.
    pub fn answers_error(&self) -> Option<&io::Error> {
        self.loaded().context.answers_error.as_ref()
    }

    pub fn have_changed(&self) -> bool {
        let (Some(path), Some(loaded)) = (&self.path, self.loaded.get()) else { return false };
        stamps(path) != loaded.stamps || self.mark(path) != loaded.context.bom
    }

    fn mark(&self, path: &Path) -> Option<Bom> {
        self.minds_mark.then(|| workspace::bom_of(path))?
    }

    fn loaded(&self) -> &Loaded {
        self.loaded.get_or_init(|| self.path.as_deref().map(|path| self.load(path)).unwrap_or_default())
    }

    fn load(&self, path: &Path) -> Loaded {
        // Stamped first, so that a change during the reading is noticed later.
        let stamps = stamps(path);
        Loaded { context: FileContext { bom: self.mark(path), ..FileContext::load(path) }, stamps }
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
    FileContext::sources(maze).into_iter().map(Stamp::of).collect()
}
