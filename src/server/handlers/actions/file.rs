//! Actions on the whole file: more cases, and its answers.

use serde_json::json;
use tower_lsp::lsp_types::{CodeAction, CodeActionKind};

use super::ActionContext;
use crate::problem::WrongSolution;
use crate::server::handlers::commands::{ADD_RANDOM, CATCH_MISTAKES, WRITE_ANSWERS, show_audit};

const KIND: CodeActionKind = CodeActionKind::SOURCE;

/// The most useful first, because a full menu loses its end.
pub fn actions(context: &ActionContext) -> Vec<CodeAction> {
    let snapshot = context.snapshot;
    let client = snapshot.env.client;
    let passing = snapshot.audit.iter().flat_map(|result| result.not_rejected());
    let missed: Vec<&WrongSolution> = passing.filter(|solution| !solution.is_slow).collect();
    let mut actions = Vec::new();
    if client.applies_edits && !missed.is_empty() {
        let title = format!("Add cases for all wrong solutions that pass ({})", missed.len());
        actions.push(context.running(KIND, title, CATCH_MISTAKES, json!([])));
    }
    if snapshot.audit.is_some() && context.is_at_either_end() {
        actions.push(context.running(KIND, "Show which wrong solutions pass", show_audit(snapshot), json!([])));
    }
    actions.extend(write_answers(context, KIND));
    if !client.applies_edits {
        return actions;
    }
    actions.push(context.running(KIND, "Add a random YES case", ADD_RANDOM, json!([true])));
    actions.push(context.running(KIND, "Add a tricky NO case", ADD_RANDOM, json!([false])));
    // A client without a list of its own has no other way to pick one mistake.
    if !client.lists_audit && context.is_at_either_end() {
        for mistake in missed {
            let title = format!("Add a case that rejects {}: {}", mistake.name, mistake.summary);
            actions.push(context.running(KIND, title, CATCH_MISTAKES, json!([[mistake.name]])));
        }
    }
    actions
}

pub fn write_answers(context: &ActionContext, kind: CodeActionKind) -> Option<CodeAction> {
    let snapshot = context.snapshot;
    if snapshot.disk.path.is_none() || snapshot.document().cases().is_empty() {
        return None;
    }
    let verb = if snapshot.context().answers.is_empty() { "Write" } else { "Update" };
    Some(context.running(kind, format!("{verb} the {}", snapshot.answers_label()), WRITE_ANSWERS, json!([])))
}
