//! A document's context as it was read from the disk, and the way to tell that the disk has changed since.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::stamps::Stamps;
use crate::problem::{FileContext, Settings, folder_of};
use crate::syntax::Bom;
use crate::workspace::{Decoded, first_bytes};

/// Enough of a file's start to tell one encoding from another.
const ENCODING_BYTES: u64 = 64;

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

    /// That of a closed file, which is read whole again when it changes.
    pub fn fixed(path: PathBuf, context: FileContext) -> Self {
        Self { path: Some(path), reports_utf8_bom: true, loaded: (context, Stamps::default()).into() }
    }

    /// The same document's context, to be read again.
    pub fn unloaded(&self) -> Self {
        Self::new(self.path.clone(), self.reports_utf8_bom)
    }

    pub fn get(&self) -> &FileContext {
        &self.loaded().0
    }

    /// Whether the file itself, its answers or its settings have changed on disk since they were read.
    pub fn has_changed(&self) -> bool {
        self.path.as_ref().is_some_and(|path| self.loaded().1 != Stamps::of(path))
    }

    fn loaded(&self) -> &(FileContext, Stamps) {
        self.loaded.get_or_init(|| self.path.as_deref().map(|path| self.load(path)).unwrap_or_default())
    }

    fn load(&self, path: &Path) -> (FileContext, Stamps) {
        // Stamped first, so that a change during the reading is noticed later.
        let stamps = Stamps::of(path);
        let bom = first_bytes(path, ENCODING_BYTES).and_then(|start| Decoded::new(start).bom);
        let bom = bom.filter(|&bom| self.reports_utf8_bom || bom != Bom::Utf8);
        (FileContext::load(path, Settings::lenient(folder_of(path)).config, bom), stamps)
    }
}
