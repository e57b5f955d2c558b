//! The audit lens at the top of the file.

use std::time::Duration;

use serde_json::json;
use tower_lsp::lsp_types::{CodeLens, Range};

use super::commands;
use crate::server::session::Session;
use crate::server::snapshot::Snapshot;

/// Long enough for the audit of any ordinary file. A lens holds nothing else up.
const WAIT_FOR_AUDIT: Duration = Duration::from_secs(1);

/// While a new audit is under way, the lens keeps its old text, if the client can be told to ask again.
pub async fn lens(session: &Session, snapshot: &Snapshot) -> Option<CodeLens> {
    // Broken cases count, so that the lens does not come and go while the only case is edited.
    if !snapshot.env.settings.lens || snapshot.read(|it| it.document().cases().is_empty()).await.ok()? {
        return None;
    }
    let mut audit = snapshot.audit.clone();
    if audit.is_none() || !session.client.refreshes_lenses {
        audit = session.audit(snapshot, WAIT_FOR_AUDIT).await.or(audit);
    }
    let audit = audit?;
    let command = commands::link(audit.title(), commands::show_audit(snapshot), snapshot, json!([]));
    Some(CodeLens { range: Range::default(), command: Some(command), data: None })
}
