//! Showing what the audit found, and adding the cases that a file lacks.

use std::sync::Arc;
use std::time::{Duration, Instant};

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

/// VS Code cuts a message at 1,000 characters, and the summary and the notes need room too.
const LONGEST_LIST: usize = 660;
/// With less time left than this, an audit that is not finished is shown as far as it has got.
const LAST_TRY: Duration = Duration::from_secs(5);

const SLOW_ADVICE: &str =
    "Nothing was added, because only many hard cases reject a slow or guessing solution. `maze-lsp gen` makes them.";

/// The document as it is now, with the audit of that same text.
async fn audited(session: &Session, uri: &Url) -> Result<(Snapshot, Arc<AuditResult>)> {
    let deadline = Instant::now() + WORKING_TIME;
    loop {
        let snapshot = session.required_snapshot(uri).await?;
        let audit = session.audit(&snapshot, deadline.saturating_duration_since(Instant::now())).await;
        let audit = audit.ok_or_else(|| request_failed("the file is still being solved. Try again in a moment"))?;
        if audit.revision == snapshot.revision && (audit.is_finished || Instant::now() + LAST_TRY > deadline) {
            return Ok((snapshot, audit));
        }
    }
}

/// `maze/audit`: what may pass comes first.
pub async fn list(session: &Session, uri: &Url) -> Result<AuditList> {
    let (_, result) = audited(session, uri).await?;
    let mut mistakes = Vec::new();
    let statuses = [(Coverage::Missed, "missed"), (Coverage::Undecided, "undecided"), (Coverage::Caught, "caught")];
    for (coverage, status) in statuses {
        mistakes.extend(result.solutions.iter().filter(|it| it.coverage == coverage).map(|it| ListedMistake {
            name: it.name,
            summary: it.summary,
            status,
            slow: it.is_slow,
            file: result.rejecting_file(it).map(String::from),
        }));
    }
    Ok(AuditList {
        title: result.title(),
        summary: result.summary(),
        notes: result.notes(),
        mistakes,
        limits: result.unreached_limits(),
    })
}

/// The audit as a message, for a client that has no list of its own.
pub async fn show(session: &Session, uri: Url) -> Result<()> {
    let (_, result) = audited(session, &uri).await?;
    let message = format!("{}{}\n{}", result.summary(), passing_list(&result), result.notes());
    if result.passing_mistakes().next().is_none() || !session.client.applies_edits {
        session.inform(message);
        return Ok(());
    }
    let add = MessageActionItem { title: "Add cases that reject them".into(), properties: Default::default() };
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

fn passing_list(result: &AuditResult) -> String {
    let mut list = String::new();
    for (listed, mistake) in result.passing_mistakes().enumerate() {
        let item = format!("\n- {}", mistake.summary);
        if list.len() + item.len() > LONGEST_LIST {
            return format!("{list}\n`maze-lsp audit` lists {} more.", result.passing_mistakes().count() - listed);
        }
        list += &item;
    }
    list
}

/// Adds cases that reject the named solutions, or all that pass if `names` is `None`.
pub async fn catch(session: &Session, uri: &Url, names: Option<Vec<String>>) -> Result<()> {
    let (snapshot, result) = audited(session, uri).await?;
    let is_known = |name: &str| {
        Mistake::all().iter().any(|it| it.name == name) || result.solutions.iter().any(|it| it.name == name)
    };
    if let Some(unknown) = names.iter().flatten().find(|name| !is_known(name)) {
        return Err(Error::invalid_params(format!(
            "No wrong solution is named {}. See docs/mistakes.md.",
            quoted(unknown)
        )));
    }
    let is_wanted = |wanted: &str| names.as_ref().is_none_or(|names| names.iter().any(|name| name == wanted));
    let wants_slow = result.not_rejected().any(|it| it.is_slow && is_wanted(it.name));
    let wanted: Vec<&Mistake> = result.set.uncaught().filter(|it| is_wanted(it.name)).collect();
    let job = move |snapshot: &Snapshot| {
        let limits = &snapshot.context().config.limits;
        strengthen(&snapshot.file_cases(), &result.set, &wanted, limits, &Budget::new(WORKING_TIME))
    };
    let Additions { cases, left } = snapshot.read(job).await?;
    let mut notes = Vec::new();
    if !left.is_empty() {
        notes.push("No case within the limits was found that rejects these solutions:".to_owned());
        notes.extend(left.iter().map(|mistake| mistake.summary.to_owned()));
        notes.push("To find one, allow larger cases under `[limits]` in maze.toml.".to_owned());
    }
    if !cases.is_empty() {
        cases::add(session, uri, cases).await?;
    } else if wants_slow {
        notes.push(SLOW_ADVICE.into());
    } else if left.is_empty() {
        notes.push("Nothing was added, because the tests already reject these wrong solutions.".into());
    }
    if !notes.is_empty() {
        session.inform(notes.join(" "));
    }
    Ok(())
}
