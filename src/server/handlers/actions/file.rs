//! Actions on the whole file: more cases, and its answers.

use serde_json::json;
use tower_lsp::lsp_types::{CodeAction, CodeActionKind};

use super::ActionContext;
use crate::audit::{Audit, Mistake};
use crate::server::handlers::commands::{ADD_RANDOM, CATCH_MISTAKES, SHOW_AUDIT, WRITE_ANSWERS};

const KIND: CodeActionKind = CodeActionKind::SOURCE;

/// Leaves out what is among the `offered` already.
pub fn actions(context: &ActionContext, offered: &[CodeAction]) -> Vec<CodeAction> {
    let audit = context.snapshot.audit.as_ref().map(|result| &result.audit);
    let mut actions = Vec::new();
    if context.snapshot.env.client.applies_edits {
        if let Some(audit) = audit {
            actions.extend(catch_mistakes(context, audit));
        }
        actions.push(context.running(KIND, "Add a random YES case", ADD_RANDOM, json!([true])));
        actions.push(context.running(KIND, "Add a tricky NO case", ADD_RANDOM, json!([false])));
    }
    if audit.is_some() && is_at_either_end(context) {
        actions.push(context.running(KIND, "Show the audit", SHOW_AUDIT, json!([])));
    }
    if let Some(action) = write_answers(context, KIND)
        && offered.iter().all(|other| other.title != action.title)
    {
        actions.push(action);
    }
    actions
}

pub fn write_answers(context: &ActionContext, kind: CodeActionKind) -> Option<CodeAction> {
    let snapshot = context.snapshot;
    if snapshot.disk.path.is_none() || snapshot.document().cases().is_empty() {
        return None;
    }
    let verb = if snapshot.context().answers.is_some() { "Update" } else { "Write" };
    Some(context.running(kind, format!("{verb} the {}", snapshot.answers_file_name()), WRITE_ANSWERS, json!([])))
}

fn catch_mistakes(context: &ActionContext, audit: &Audit) -> Vec<CodeAction> {
    let missed: Vec<&Mistake> = audit.uncaught().collect();
    let mut actions = Vec::new();
    if !missed.is_empty() {
        let title = format!("Add cases for all missed mistakes ({})", missed.len());
        actions.push(context.running(KIND, title, CATCH_MISTAKES, json!([null])));
    }
    // An action for each mistake would crowd every other menu.
    if is_at_either_end(context) {
        for mistake in missed {
            let title = format!("Add a case that catches {}", mistake.name);
            actions.push(context.running(KIND, title, CATCH_MISTAKES, json!([mistake.name])));
        }
    }
    actions
}

/// At the very start of the file, or on `0 0 0`.
fn is_at_either_end(context: &ActionContext) -> bool {
    let terminator = context.snapshot.document().terminator();
    context.span.start() == 0 || terminator.is_some_and(|terminator| terminator.span.touches(context.lines()))
}
