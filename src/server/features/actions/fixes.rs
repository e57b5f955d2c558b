//! The repairs for the diagnostics at the cursor, and the one that makes all the safe repairs.

use serde_json::json;
use tower_lsp::lsp_types::{CodeAction, CodeActionKind};

use super::{Place, case, file};
use crate::lint::{self, Finding, Fix, Rule};
use crate::server::commands;
use crate::server::features::diagnostics;
use crate::server::protocol::USE_LF_AND_UTF8;

/// A selection may hold thousands.
const MAX_FINDINGS: usize = 50;

pub fn actions(place: &Place) -> Vec<CodeAction> {
    let mut findings = diagnostics::findings(place.snapshot);
    let fix_all = fix_all(place, &findings);
    let lines = place.lines();
    findings.retain(|finding| finding.span.touches(lines) && place.wants(&CodeActionKind::QUICKFIX));
    findings.sort_by_key(|finding| (!finding.span.touches(place.span), place.snapshot.context().severity(finding)));
    let mut actions: Vec<CodeAction> = Vec::new();
    for finding in findings.iter().take(MAX_FINDINGS) {
        let diagnostic = diagnostics::of_finding(place.snapshot, finding);
        for (rank, action) in repairs(place, finding).into_iter().enumerate() {
            if !actions.iter().any(|other| other.title == action.title && other.edit == action.edit) {
                let (diagnostics, is_preferred) = (Some(vec![diagnostic.clone()]), Some(rank == 0));
                actions.push(CodeAction { diagnostics, is_preferred, ..action });
            }
        }
    }
    actions.into_iter().chain(fix_all).collect()
}

fn repairs(place: &Place, finding: &Finding) -> Vec<CodeAction> {
    let (document, kind) = (place.snapshot.document(), CodeActionKind::QUICKFIX);
    match finding.rule() {
        _ if needs_client(place, finding) => {
            vec![place.running(kind, "Use LF line ends and plain UTF-8", USE_LF_AND_UTF8, json!([]))]
        }
        Rule::WrongExpectedAnswer | Rule::AnswerCount => file::write_answers(place, kind).into_iter().collect(),
        Rule::UncheckedAnswer => document
            .case_at(finding.span.start())
            .and_then(|index| case::solve_longer(place, index))
            .into_iter()
            .collect(),
        Rule::OutsideLimits if place.snapshot.neighbours.path.is_some() => {
            vec![place.running(
                kind,
                "Allow this in maze.toml",
                commands::RAISE_LIMITS,
                json!([document.case_at(finding.span.start())]),
            )]
        }
        _ => finding.fixes(document).into_iter().map(|fix| place.editing(kind.clone(), fix)).collect(),
    }
}

/// Whether the repair is one that an edit cannot make in this client.
fn needs_client(place: &Place, finding: &Finding) -> bool {
    let is_hidden = match finding.rule() {
        Rule::LineEnding | Rule::Utf16 => true,
        Rule::ByteOrderMark => finding.span.is_empty(),
        _ => false,
    };
    is_hidden && place.abilities.sets_line_ends
}

/// Safe means that no verdict changes and no text is lost, which is what the formatter promises.
fn fix_all(place: &Place, findings: &[Finding]) -> Option<CodeAction> {
    let (kind, config) = (CodeActionKind::SOURCE_FIX_ALL, &place.snapshot.context().config);
    if findings.is_empty() || !place.wants(&kind) {
        return None;
    }
    let edits = lint::format(place.snapshot.document(), |rule| config.severity(rule).is_some())?;
    let title = "Fix all that is safe to fix";
    let by_client = findings.iter().any(|finding| needs_client(place, finding));
    let command = by_client.then(|| commands::link(title.into(), USE_LF_AND_UTF8, place.snapshot, json!([])));
    (by_client || !edits.is_empty()).then(|| CodeAction { command, ..place.editing(kind, Fix::new(title, edits)) })
}
