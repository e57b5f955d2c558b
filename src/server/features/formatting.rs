//! Formatting, with the edits of `maze-lsp fmt`.

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::TextEdit;

use crate::lint;
use crate::server::errors::refusal;
use crate::server::snapshot::Snapshot;

pub fn text_edits(snapshot: &Snapshot) -> Result<Vec<TextEdit>> {
    let edits = lint::format(snapshot.document(), |_| true);
    let edits =
        edits.ok_or_else(|| refusal("the text would be read differently once formatted. Mend its errors first"));
    Ok(snapshot.text_edits(&edits?))
}
