//! Edits that the server asks the client to make.

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::request::ApplyWorkspaceEdit;
use tower_lsp::lsp_types::{ApplyWorkspaceEditParams, WorkspaceEdit};

use crate::server::lsp::errors::request_failed;
use crate::server::session::Session;

/// Whether the client has made the edit.
pub async fn apply(session: &Session, label: String, edit: WorkspaceEdit) -> Result<bool> {
    if !session.client.applies_edits {
        return Err(request_failed(
            "this editor does not let maze-lsp change the text. Use `maze-lsp gen` or `maze-lsp fmt`",
        ));
    }
    let answer = session.outbox.request::<ApplyWorkspaceEdit>(ApplyWorkspaceEditParams { label: Some(label), edit });
    Ok(answer.await.is_ok_and(|answer| answer.applied))
}
