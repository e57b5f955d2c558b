//! Edits that the server asks the client to make.

use serde::{Deserialize, Serialize};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::request::ApplyWorkspaceEdit;
use tower_lsp::lsp_types::{ApplyWorkspaceEditParams, WorkspaceEdit};

use crate::server::lsp::errors::request_failed;
use crate::server::session::Session;
use crate::server::snapshot::Snapshot;

/// The edit of an action, for a client whose actions can only be commands.
#[derive(Serialize, Deserialize)]
pub struct OfferedEdit {
    pub title: String,
    /// Of the text that the edit was made for.
    pub digest: String,
    pub edit: WorkspaceEdit,
}

pub async fn apply_offered(session: &Session, snapshot: &Snapshot, offered: OfferedEdit) -> Result<()> {
    let is_same_text = snapshot.read(|snapshot| snapshot.text.digest()).await? == offered.digest;
    if is_same_text && apply(session, offered.title, offered.edit).await? {
        return Ok(());
    }
    Err(request_failed("the text has changed since this action was offered. Ask for it again"))
}

/// Whether the client has made the edit.
pub async fn apply(session: &Session, label: String, edit: WorkspaceEdit) -> Result<bool> {
    if !session.client.applies_edits {
        return Err(request_failed("this editor takes no edits from a server. Use `maze-lsp gen` or `maze-lsp fmt`"));
    }
    let answer = session.outbox.request::<ApplyWorkspaceEdit>(ApplyWorkspaceEditParams { label: Some(label), edit });
    Ok(answer.await.is_ok_and(|answer| answer.applied))
}
