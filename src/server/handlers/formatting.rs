//! Formatting, with the edits of `maze-lsp fmt`.

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::TextEdit;

use crate::lint;
use crate::server::lsp::errors::request_failed;
use crate::server::snapshot::Snapshot;

pub fn text_edits(snapshot: &Snapshot) -> Result<Vec<TextEdit>> {
    match lint::format_edits(snapshot.document(), &snapshot.context().config.limits, |_| true) {
        Some(edits) => Ok(snapshot.text_edits(&edits)),
        None => Err(request_failed("formatting would change the meaning of this file. Fix its errors first")),
    }
}
