//! The fixes for the diagnostics at the cursor, and the one that makes all the safe ones.

use serde_json::json;
use tower_lsp::lsp_types::{CodeAction, CodeActionKind};

use super::{ActionContext, MAX_ACTIONS, case, file};
use crate::lint::{Finding, Fix, Rule};
use crate::server::diagnostics;
use crate::server::handlers::commands;
use crate::server::lsp::extensions::USE_LF_AND_UTF8;

/// A selection may hold thousands of findings, and no menu could show the fixes of more than these.
const MAX_FINDINGS: usize = 50;

pub fn actions(context: &ActionContext) -> Vec<CodeAction> {
    let findings = diagnostics::findings(context.snapshot);
    let mut actions = Vec::new();
    if context.wants(&CodeActionKind::QUICKFIX) {
        actions = quick_fixes(context, &findings);
    }
    if context.wants(&CodeActionKind::SOURCE_FIX_ALL)
        && !findings.is_empty()
        && let Some(fix_all) = fix_all(context, &findings)
    {
        // It is most useful just when the single fixes would fill the menu.
        actions.truncate(MAX_ACTIONS - 1);
        actions.push(fix_all);
    }
    actions
}

/// Those of the findings under the cursor come first, then the others on its lines, the most serious first.
fn quick_fixes(context: &ActionContext, findings: &[Finding]) -> Vec<CodeAction> {
    let lines = context.lines();
    let mut near: Vec<&Finding> = findings.iter().filter(|finding| finding.span.touches(lines)).collect();
    near.sort_by_key(|finding| (!finding.span.touches(context.span), context.snapshot.context().severity(finding)));
    let mut actions: Vec<CodeAction> = Vec::new();
    for finding in near.into_iter().take(MAX_FINDINGS) {
        let diagnostic = diagnostics::of_finding(context.snapshot, finding);
        for (rank, mut action) in fixes_of(context, finding).into_iter().enumerate() {
            if !actions.iter().any(|other| other.title == action.title && other.edit == action.edit) {
                action.diagnostics = Some(vec![diagnostic.clone()]);
                action.is_preferred = Some(rank == 0);
                actions.push(action);
            }
        }
    }
    actions
}

/// A rule brings its own edits. What is fixed outside the text takes a command, which only the server knows.
fn fixes_of(context: &ActionContext, finding: &Finding) -> Vec<CodeAction> {
    const KIND: CodeActionKind = CodeActionKind::QUICKFIX;
    let document = context.snapshot.document();
    let case = || document.case_at(finding.span.start());
    let command = match finding.rule() {
        _ if needs_client(context, finding) => {
            Some(context.running(KIND, "Use LF line ends and plain UTF-8", USE_LF_AND_UTF8, json!([])))
        }
        Rule::WrongExpectedAnswer | Rule::AnswerCount => file::write_answers(context, KIND),
        Rule::UncheckedAnswer | Rule::UnknownVerdict => case().and_then(|index| case::solve_longer(context, index)),
        Rule::OutsideLimits if context.snapshot.disk.path.is_some() => {
            Some(context.running(KIND, "Allow this in maze.toml", commands::RAISE_LIMITS, json!([case()])))
        }
        _ => match finding.whole_file_fix().filter(|title| context.defers(title)) {
            Some(title) => Some(context.deferred(KIND, title)),
            None => return finding.fixes(document).into_iter().map(|fix| context.editing(KIND, fix)).collect(),
        },
    };
    command.into_iter().collect()
}

/// Whether the fix is one that an edit cannot make in this client.
fn needs_client(context: &ActionContext, finding: &Finding) -> bool {
    let is_hidden_from_the_text = match finding.rule() {
        Rule::LineEnding | Rule::Utf16 => true,
        Rule::ByteOrderMark => finding.span.is_empty(),
        _ => false,
    };
    is_hidden_from_the_text && context.snapshot.env.client.sets_line_ends
}

/// Safe means that no verdict changes and no text is lost, which is what the formatter promises.
fn fix_all(context: &ActionContext, findings: &[Finding]) -> Option<CodeAction> {
    const TITLE: &str = "Fix all that is safe to fix";
    let config = &context.snapshot.context().config;
    let mut action = if context.defers(TITLE) {
        findings.iter().find(|finding| finding.rule().is_about_format())?;
        context.deferred(CodeActionKind::SOURCE_FIX_ALL, TITLE)
    } else {
        let edits = context.snapshot.format_edits(|rule| config.severity(rule).is_some()).ok()?;
        context.editing(CodeActionKind::SOURCE_FIX_ALL, Fix::new(TITLE, edits))
    };
    if findings.iter().any(|finding| needs_client(context, finding)) {
        action.command = Some(commands::link(TITLE.into(), USE_LF_AND_UTF8, context.snapshot, json!([])));
    }
    (action.edit.is_some() || action.data.is_some() || action.command.is_some()).then_some(action)
}
