//! The maze.toml and answers files that are open in the editor. They are checked as they are on disk.

use std::path::Path;

use anyhow::{Result, bail};
use rustc_hash::FxHashMap;
use tower_lsp::lsp_types::Url;

use super::lsp::positions::Text;
use crate::problem::printable_path;
use crate::workspace;

/// By their normalized URIs. Cheap to clone.
#[derive(Clone, Default)]
pub struct OtherTexts(pub FxHashMap<Url, Text>);

impl OtherTexts {
    /// Refuses if the editor has unsaved changes to this file, which a write would conflict with.
    pub fn require_saved(&self, path: &Path) -> Result<()> {
        let Some(shown) = Url::from_file_path(path).ok().and_then(|uri| self.0.get(&uri)) else { return Ok(()) };
        let saved = workspace::read_text(path).unwrap_or_default();
        // Editors hide the byte order mark, and may change line ends.
        if saved.trim_start_matches('\u{FEFF}').trim_end().lines().ne(shown.contents().trim_end().lines()) {
            let name = printable_path(path.file_name().unwrap_or_default().as_ref());
            bail!("{name} has unsaved changes. Save it first");
        }
        Ok(())
    }
}
