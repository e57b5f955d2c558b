//! The audit lens at the top of the file.

use std::time::Duration;

use serde_json::json;
use tower_lsp::lsp_types::{CodeLens, Range};

use crate::audit::Coverage;
use crate::server::auditor::Review;
use crate::server::buffer::Buffer;
use crate::server::commands;
use crate::server::session::Session;
use crate::server::snapshot::Snapshot;
use crate::text::counted;

const WAIT_FOR_AUDIT: Duration = Duration::from_secs(1);

/// While a new audit is under way, the lens keeps its old text.
pub async fn lens(session: &Session, buffer: &Buffer, snapshot: &Snapshot) -> Option<CodeLens> {
    if !session.settings().lens {
        return None;
    }
    if buffer.reviews.latest().is_none() || !session.abilities.refreshes_lenses {
        buffer.reviews.of(snapshot, WAIT_FOR_AUDIT).await;
    }
    let command = commands::link(title(&*buffer.reviews.latest()?), commands::SHOW_AUDIT, snapshot, json!([]));
    Some(CodeLens { range: Range::default(), command: Some(command), data: None })
}

pub fn title(Review { audit, tally, .. }: &Review) -> String {
    let caught = audit.with_status(Coverage::Caught).count();
    let at_least = if audit.with_status(Coverage::Undecided).next().is_some() { "at least " } else { "" };
    let mistakes = counted(caught + audit.uncaught().count(), "known mistake");
    format!("Catches {at_least}{caught} of {mistakes} · {} YES, {} NO", tally.yes, tally.no)
}

pub fn unreached(review: &Review) -> Option<String> {
    let limits: Vec<String> = review.audit.unreached.iter().map(ToString::to_string).collect();
    (!limits.is_empty()).then(|| format!("No case reaches the limits {}.", limits.join(", ")))
}
