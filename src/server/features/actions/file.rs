//! Actions on the whole file: more cases, and its answers.

use serde_json::json;
use tower_lsp::lsp_types::{CodeAction, CodeActionKind};

use super::Place;
use crate::audit::Mistake;
use crate::server::auditor::Review;
use crate::server::commands::{ADD_RANDOM, CATCH_MISTAKES, SHOW_AUDIT, WRITE_ANSWERS};

const KIND: CodeActionKind = CodeActionKind::SOURCE;

/// Leaves out what is among the `offered` already.
pub fn actions(place: &Place, review: Option<&Review>, offered: &[CodeAction]) -> Vec<CodeAction> {
    let mut actions = review.map(|review| audit(place, review)).unwrap_or_default();
    actions.push(place.running(KIND, "Add a random YES case", ADD_RANDOM, json!([true])));
    actions.push(place.running(KIND, "Add a tricky NO case", ADD_RANDOM, json!([false])));
    actions.extend(write_answers(place, KIND).filter(|action| offered.iter().all(|other| other.title != action.title)));
    actions
}

pub fn write_answers(place: &Place, kind: CodeActionKind) -> Option<CodeAction> {
    let snapshot = place.snapshot;
    let title = if snapshot.context().answers.is_some() { "Update the .ans file" } else { "Write the .ans file" };
    let makes_sense = snapshot.neighbours.path.is_some() && !snapshot.document().cases().is_empty();
    makes_sense.then(|| place.running(kind, title, WRITE_ANSWERS, json!([])))
}

/// An action for each mistake would crowd every menu, so those are only at the very start and on `0 0 0`.
fn audit(place: &Place, review: &Review) -> Vec<CodeAction> {
    let (missed, lines): (Vec<&Mistake>, _) = (review.audit.uncaught().collect(), place.lines());
    let all = (!missed.is_empty()).then(|| {
        let title = format!("Add cases for all missed mistakes ({})", missed.len());
        place.running(KIND, title, CATCH_MISTAKES, json!([null]))
    });
    let at_terminator = place.snapshot.document().terminator().is_some_and(|end| end.span.touches(lines));
    if place.span.start() > 0 && !at_terminator {
        return all.into_iter().collect();
    }
    let one = |mistake: &Mistake| {
        let title = format!("Add a case that catches {}", mistake.name);
        place.running(KIND, title, CATCH_MISTAKES, json!([mistake.name]))
    };
    let show = place.running(KIND, "Show the audit", SHOW_AUDIT, json!([]));
    all.into_iter().chain(missed.into_iter().map(one)).chain([show]).collect()
}
