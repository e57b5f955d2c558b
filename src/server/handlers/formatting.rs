//! Formatting, with the edits of `maze-lsp fmt`.

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::TextEdit;

use crate::server::snapshot::Snapshot;

pub fn text_edits(snapshot: &Snapshot) -> Result<Vec<TextEdit>> {
    Ok(snapshot.text_edits(&snapshot.format_edits(|_| true)?))
}
