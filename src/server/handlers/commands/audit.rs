//! Showing what the audit found, and adding the cases that a file lacks.

use std::sync::Arc;
use std::time::Instant;

use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::request::ShowMessageRequest;
use tower_lsp::lsp_types::{MessageActionItem, MessageType, ShowMessageRequestParams, Url};

use super::{WORKING_TIME, cases};
use crate::audit::{Coverage, Mistake};
use crate::budget::Budget;
use crate::generate::{Additions, strengthen};
use crate::server::audit_result::AuditResult;
use crate::server::lsp::errors::request_failed;
use crate::server::lsp::extensions::{AuditList, ListedMistake};
use crate::server::session::Session;
use crate::server::snapshot::Snapshot;
use crate::text::quoted;

/// VS Code cuts a message at 1,000 characters, and the limits follow the list.
const LONGEST_LIST: usize = 860;

/// The document as it is now, with the audit of that very text.
async fn audited(session: &Session, uri: &Url) -> Result<(Snapshot, Arc<AuditResult>)> {
    let deadline = Instant::now() + WORKING_TIME;
    loop {
        let snapshot = session.required_snapshot(uri).await?;
        let audit = session.audit(&snapshot, deadline.saturating_duration_since(Instant::now())).await;
        let audit = audit.ok_or_else(|| request_failed("the file is still being solved. Try again in a moment"))?;
        if audit.revision == snapshot.revision {
            return Ok((snapshot, audit));
        }
    }
}

/// `maze/audit`: what may slip through comes first.
pub async fn list(session: &Session, uri: &Url) -> Result<AuditList> {
    let (_, result) = audited(session, uri).await?;
    let mut mistakes = Vec::new();
    let statuses = [(Coverage::Missed, "missed"), (Coverage::Undecided, "undecided"), (Coverage::Caught, "caught")];
    for (coverage, status) in statuses {
        let listed = |mistake: &Mistake| ListedMistake { name: mistake.name, summary: mistake.summary, status };
        mistakes.extend(result.audit.with_status(coverage).map(listed));
    }
    Ok(AuditList { title: result.title(), mistakes, limits: result.unreached_limits() })
}

/// The audit as a message, for a client that has no list of its own.
pub async fn show(session: &Session, uri: Url) -> Result<()> {
    let (_, result) = audited(session, &uri).await?;
    let limits = result.unreached_limits().unwrap_or("Every limit is reached.".into());
    if result.audit.uncaught().next().is_none() {
        session.inform(format!("No known mistake slips through. {limits}"));
        return Ok(());
    }
    let message = format!("{}\n{limits}", missed(&result));
    if !session.client.applies_edits {
        session.inform(message);
        return Ok(());
    }
    let add = MessageActionItem { title: "Add cases that catch them".into(), properties: Default::default() };
    let question = ShowMessageRequestParams { typ: MessageType::INFO, message, actions: Some(vec![add]) };
    let answer = session.outbox.request::<ShowMessageRequest>(question);
    let session = session.clone();
    // The user may never answer, so the command does not wait.
    tokio::spawn(async move {
        if let Ok(Some(_)) = answer.await
            && let Err(error) = catch(&session, &uri, None).await
        {
            session.outbox.show(MessageType::WARNING, error.message);
        }
    });
    Ok(())
}

fn missed(result: &AuditResult) -> String {
    let mut list = String::from("These wrong solutions pass this file:");
    for (listed, mistake) in result.audit.uncaught().enumerate() {
        let item = format!("\n- {}", mistake.summary);
        if list.len() + item.len() > LONGEST_LIST {
            return format!("{list}\n`maze-lsp audit` lists {} more.", result.audit.uncaught().count() - listed);
        }
        list += &item;
    }
    list
}

/// Catches the mistakes of those names, or else all that are missed.
pub async fn catch(session: &Session, uri: &Url, names: Option<Vec<String>>) -> Result<()> {
    let is_known = |name: &str| Mistake::all().iter().any(|mistake| mistake.name == name);
    if let Some(unknown) = names.iter().flatten().find(|name| !is_known(name)) {
        return Err(Error::invalid_params(format!(
            "No known mistake is named {}. See docs/mistakes.md.",
            quoted(unknown)
        )));
    }
    let (snapshot, result) = audited(session, uri).await?;
    let job = move |snapshot: &Snapshot| {
        let is_wanted =
            |mistake: &&Mistake| names.as_ref().is_none_or(|names| names.iter().any(|name| name == mistake.name));
        let wanted: Vec<&Mistake> = result.audit.uncaught().filter(is_wanted).collect();
        let limits = &snapshot.context().config.limits;
        strengthen(&snapshot.file_cases(), &result.audit, &wanted, limits, &Budget::new(WORKING_TIME))
    };
    let Additions { cases, left } = snapshot.read(job).await?;
    if !cases.is_empty() {
        cases::add(session, uri, cases).await?;
    } else if left.is_empty() {
        session.inform("The file catches that already, so nothing is added.");
    }
    if !left.is_empty() {
        let names = left.iter().map(|mistake| mistake.name).collect::<Vec<_>>().join(", ");
        session.inform(format!("No case was found within the limits for {names}. Widen them in maze.toml."));
    }
    Ok(())
}
