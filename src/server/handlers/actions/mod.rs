//! Code actions. Editors ask at every move of the cursor, so whatever takes long is left to a command.

mod case;
mod file;
mod fixes;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::*;

use super::commands;
use crate::lint::Fix;
use crate::server::lsp::errors::request_failed;
use crate::server::session::Session;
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

/// In a longer text, an edit over the whole file is made only once it is chosen, and the menu waits for no audit.
const SHORT_TEXT: usize = 32 << 10;

/// Where actions are asked for, and which kinds.
struct ActionContext<'a> {
    snapshot: &'a Snapshot,
    span: Span,
    /// Empty if all kinds are wanted.
    only: Vec<CodeActionKind>,
    /// The title of the action whose edit the client asks for.
    chosen: Option<String>,
}

/// What an action without its edit carries, so that the edit can be made later.
#[derive(Serialize, Deserialize)]
struct Unresolved {
    uri: Url,
    version: Option<i32>,
    range: Range,
}

/// Only a menu that the user has asked for may wait, and only where the audit can come in time.
pub fn waits_for_audit(snapshot: &Snapshot, asked: &CodeActionContext) -> bool {
    asked.trigger_kind != Some(CodeActionTriggerKind::AUTOMATIC) && snapshot.text.bytes() <= SHORT_TEXT
}

pub async fn resolve(session: &Session, mut action: CodeAction) -> Result<CodeAction> {
    let Some(Ok(Unresolved { uri, version, range })) = action.data.take().map(serde_json::from_value) else {
        return Ok(action);
    };
    let snapshot = session.required_snapshot(&uri).await?;
    if snapshot.version != version {
        return Err(request_failed("the text has changed since this fix was offered. Ask for it again"));
    }
    let (only, title) = (Vec::from_iter(action.kind.clone()), action.title.clone());
    let job = move |snapshot: &Snapshot| {
        let context = ActionContext { snapshot, span: snapshot.text.span(range), only, chosen: Some(title.clone()) };
        fixes::actions(&context).into_iter().find(|action| action.title == title)
    };
    let resolved = snapshot.read(job).await?;
    action.edit =
        resolved.ok_or_else(|| request_failed("this fix is not safe here. Fix the file's errors first"))?.edit;
    Ok(action)
}

pub fn at(snapshot: &Snapshot, range: Range, asked: CodeActionContext) -> CodeActionResponse {
    let mut context = ActionContext { snapshot, span: snapshot.text.span(range), only: Vec::new(), chosen: None };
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
    actions.into_iter().map(Into::into).collect()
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

    /// Whether the edit of a fix that passes over the whole file is left until it is chosen.
    fn defers(&self, title: &str) -> bool {
        self.snapshot.env.client.resolves_actions
            && self.snapshot.text.bytes() > SHORT_TEXT
            && self.chosen.as_deref() != Some(title)
    }

    fn deferred(&self, kind: CodeActionKind, title: &str) -> CodeAction {
        let Snapshot { uri, version, text, .. } = self.snapshot;
        let data = json!(Unresolved { uri: uri.clone(), version: *version, range: text.range(self.span) });
        CodeAction { title: title.into(), kind: Some(kind), data: Some(data), ..Default::default() }
    }

    fn running(&self, kind: CodeActionKind, title: impl Into<String>, command: &str, arguments: Value) -> CodeAction {
        let command = commands::link(title.into(), command, self.snapshot, arguments);
        CodeAction { title: command.title.clone(), kind: Some(kind), command: Some(command), ..Default::default() }
    }
}
