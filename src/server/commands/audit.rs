//! Showing what the audit found, and adding the cases that a file lacks.

use std::sync::Arc;

use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::request::ShowMessageRequest;
use tower_lsp::lsp_types::{MessageActionItem, MessageType, ShowMessageRequestParams};

use super::{Target, WORKING_TIME, cases};
use crate::audit::Mistake;
use crate::generate::{Additions, strengthen};
use crate::server::auditor::Review;
use crate::server::errors::refusal;
use crate::server::features::lens;
use crate::server::snapshot::Snapshot;
use crate::solve::Budget;

/// VS Code cuts a message at 1,000 characters.
const LONGEST_LIST: usize = 860;

async fn review(target: &Target) -> Result<Arc<Review>> {
    let review = target.buffer.reviews.of(&target.snapshot, WORKING_TIME).await;
    review.ok_or_else(|| refusal("the file is still being solved or changed. Try again in a moment"))
}

pub async fn show(target: Target) -> Result<()> {
    let review = review(&target).await?;
    let limits = lens::unreached(&review).unwrap_or("Every limit is reached.".into());
    if review.audit.uncaught().next().is_none() {
        target.tell(format!("No known mistake slips through. {limits}"));
        return Ok(());
    }
    let message = format!("{}\n{limits}", missed(&review));
    let add = MessageActionItem { title: "Add cases that catch them".into(), properties: Default::default() };
    let question = ShowMessageRequestParams { typ: MessageType::INFO, message, actions: Some(vec![add]) };
    let answer = target.session.outbox.request::<ShowMessageRequest>(question);
    // The user may never answer, so the command does not wait.
    tokio::spawn(async move {
        if let Ok(Some(_)) = answer.await {
            let target = Target { snapshot: target.buffer.snapshot(), ..target };
            if let Err(error) = catch(&target, None).await {
                target.session.outbox.show(MessageType::WARNING, error.message);
            }
        }
    });
    Ok(())
}

fn missed(review: &Review) -> String {
    let (mut list, mut left_out) = (String::from("These wrong solutions pass this file:"), 0);
    for Mistake { summary, .. } in review.audit.uncaught() {
        let item = format!("\n- {summary}");
        if left_out == 0 && list.len() + item.len() <= LONGEST_LIST { list += &item } else { left_out += 1 }
    }
    if left_out == 0 { list } else { format!("{list}\n`maze-lsp audit` lists {left_out} more.") }
}

/// Catches the mistake of that name, or else all that are missed.
pub async fn catch(target: &Target, name: Option<String>) -> Result<()> {
    let review = review(target).await?;
    let job = move |snapshot: &Snapshot| {
        let is_wanted = |mistake: &&Mistake| name.as_ref().is_none_or(|name| name == mistake.name);
        let wanted: Vec<&Mistake> = review.audit.uncaught().filter(is_wanted).collect();
        let limits = &snapshot.context().config.limits;
        Ok(strengthen(&snapshot.entries(), &review.audit, &wanted, limits, &Budget::new(WORKING_TIME)))
    };
    let Additions { cases, left } = target.read(job).await?;
    if !cases.is_empty() {
        cases::add(target, cases).await?;
    } else if left.is_empty() {
        target.tell("The file catches that already, so nothing is added.");
    }
    if !left.is_empty() {
        let names = left.iter().map(|mistake| mistake.name).collect::<Vec<_>>().join(", ");
        target.tell(format!("No case was found within the limits for {names}. Widen them in maze.toml."));
    }
    Ok(())
}
