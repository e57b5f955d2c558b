//! Code actions. Editors ask at every move of the cursor, so whatever takes long is left to a command.

mod case;
mod file;
mod fixes;

use serde_json::{Value, json};
use tower_lsp::lsp_types::*;

use super::commands::{self, OfferedEdit};
use crate::lint::Fix;
use crate::server::snapshot::Snapshot;
use crate::syntax::Span;

pub const KINDS: [CodeActionKind; 4] = [
    CodeActionKind::QUICKFIX,
    CodeActionKind::REFACTOR_REWRITE,
    CodeActionKind::SOURCE,
    CodeActionKind::SOURCE_FIX_ALL,
];

/// A terminal editor numbers its menu, and so many can each be picked with one digit.
const MAX_ACTIONS: usize = 9;

/// Where actions are asked for, and which kinds.
struct ActionContext<'a> {
    snapshot: &'a Snapshot,
    span: Span,
    /// Empty if all kinds are wanted.
    only: Vec<CodeActionKind>,
}

pub fn at(snapshot: &Snapshot, range: Range, asked: CodeActionContext) -> CodeActionResponse {
    let mut context = ActionContext { snapshot, span: snapshot.text.span(range), only: Vec::new() };
    let is_for_the_bulb = asked.trigger_kind == Some(CodeActionTriggerKind::AUTOMATIC);
    match asked.only {
        Some(only) => context.only = only,
        // Actions on the whole file would light the bulb on every line. JetBrains asks in no other way, so they
        // keep two places.
        None if is_for_the_bulb && !context.is_at_either_end() => {
            context.only = vec![CodeActionKind::QUICKFIX, CodeActionKind::REFACTOR];
        }
        None => {}
    }
    let mut actions = fixes::actions(&context);
    for action in case::actions(&context).into_iter().chain(file::actions(&context)) {
        let is_wanted = action.kind.as_ref().is_some_and(|kind| context.wants(kind));
        let is_offered_as_fix = actions.iter().any(|fix| fix.title == action.title);
        if is_wanted && !is_offered_as_fix {
            actions.push(action);
        }
    }
    actions.truncate(MAX_ACTIONS);
    if snapshot.env.client.takes_action_literals {
        actions.into_iter().map(Into::into).collect()
    } else {
        as_commands(snapshot, actions)
    }
}

/// For a client that knows no other form. An edit becomes a command that has the server ask for it.
fn as_commands(snapshot: &Snapshot, actions: Vec<CodeAction>) -> CodeActionResponse {
    let mut digest = None;
    let as_command = |action: CodeAction| match action.edit {
        Some(edit) if snapshot.env.client.applies_edits => {
            let digest = digest.get_or_insert_with(|| snapshot.text.digest()).clone();
            let offered = OfferedEdit { title: action.title.clone(), digest, edit };
            Some(commands::link(action.title, commands::APPLY_EDIT, snapshot, json!([offered])))
        }
        Some(_) => None,
        None => action.command,
    };
    actions.into_iter().filter_map(as_command).map(Into::into).collect()
}

impl ActionContext<'_> {
    /// Kinds form a tree by their dots, and the empty kind is its root.
    fn wants(&self, kind: &CodeActionKind) -> bool {
        let covers = |wanted: &CodeActionKind| match kind.as_str().strip_prefix(wanted.as_str()) {
            Some(rest) => *wanted == CodeActionKind::EMPTY || rest.is_empty() || rest.starts_with('.'),
            None => false,
        };
        self.only.is_empty() || self.only.iter().any(covers)
    }

    fn lines(&self) -> Span {
        self.snapshot.text.lines_around(self.span)
    }

    /// At the very start of the file, or on `0 0 0`.
    fn is_at_either_end(&self) -> bool {
        let terminator = self.snapshot.document().terminator();
        self.span.start() == 0 || terminator.is_some_and(|terminator| terminator.span.touches(self.lines()))
    }

    fn editing(&self, kind: CodeActionKind, Fix { title, edits }: Fix) -> CodeAction {
        let edit = (!edits.is_empty()).then(|| self.snapshot.workspace_edit(&edits));
        CodeAction { title, kind: Some(kind), edit, ..Default::default() }
    }

    fn running(&self, kind: CodeActionKind, title: impl Into<String>, command: &str, arguments: Value) -> CodeAction {
        let command = commands::link(title.into(), command, self.snapshot, arguments);
        CodeAction { title: command.title.clone(), kind: Some(kind), command: Some(command), ..Default::default() }
    }
}
