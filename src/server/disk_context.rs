//! A document's context as it was read from the disk, and the way to tell that the disk has moved on.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::stamps::Stamps;
use crate::syntax::Bom;
use crate::workspace::FileContext;

/// Read on first use, which is never on the main loop's thread, and then fixed.
pub struct DiskContext {
    /// `None` for a document that was never saved.
    pub path: Option<PathBuf>,
    /// An editor hides a UTF-8 byte order mark, so it is worth a warning only where the client can remove it.
    reports_utf8_bom: bool,
    loaded: OnceLock<(FileContext, Stamps)>,
}

impl DiskContext {
    pub fn new(path: Option<PathBuf>, reports_utf8_bom: bool) -> Self {
        Self { path, reports_utf8_bom, loaded: OnceLock::new() }
    }

    /// The same document's context, to be read again.
    pub fn unloaded(&self) -> Self {
        Self::new(self.path.clone(), self.reports_utf8_bom)
    }

    pub fn get(&self) -> &FileContext {
        let load = || self.path.as_deref().map(|path| self.load(path)).unwrap_or_default();
        &self.loaded.get_or_init(load).0
    }

    /// Whether the file itself, its answers or its settings have changed on disk since they were read.
    pub fn has_changed(&self) -> bool {
        match (&self.path, self.loaded.get()) {
            (Some(path), Some((_, stamps))) => Stamps::of(path) != *stamps,
            _ => false,
        }
    }

    fn load(&self, path: &Path) -> (FileContext, Stamps) {
        // Stamped first, so that a change during the reading is noticed later.
        let stamps = Stamps::of(path);
        let mut context = FileContext::load(path);
        if !self.reports_utf8_bom && context.bom == Some(Bom::Utf8) {
            context.bom = None;
        }
        (context, stamps)
    }
}
