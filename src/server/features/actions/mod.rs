//! Code actions. Editors ask at every move of the cursor, so whatever takes long is left to a command.

mod case;
mod file;
mod fixes;

use serde_json::Value;
use tower_lsp::lsp_types::*;

use crate::lint::{Edit, Fix};
use crate::server::abilities::Abilities;
use crate::server::auditor::Review;
use crate::server::commands;
use crate::server::snapshot::Snapshot;
use crate::syntax::Span;

pub const KINDS: [CodeActionKind; 4] = [
    CodeActionKind::QUICKFIX,
    CodeActionKind::REFACTOR_REWRITE,
    CodeActionKind::SOURCE,
    CodeActionKind::SOURCE_FIX_ALL,
];

/// Where actions are asked for.
struct Place<'a> {
    abilities: Abilities,
    snapshot: &'a Snapshot,
    span: Span,
    /// Empty if all kinds are wanted.
    only: Vec<CodeActionKind>,
}

pub fn at(
    abilities: Abilities,
    snapshot: &Snapshot,
    range: Range,
    only: Option<Vec<CodeActionKind>>,
    review: Option<&Review>,
) -> CodeActionResponse {
    let place = Place { abilities, snapshot, span: snapshot.text.span(range), only: only.unwrap_or_default() };
    let mut actions = fixes::actions(&place);
    actions.extend(case::actions(&place));
    actions.extend(file::actions(&place, review, &actions));
    actions.retain(|action| action.kind.as_ref().is_some_and(|kind| place.wants(kind)));
    actions.into_iter().map(Into::into).collect()
}

impl Place<'_> {
    fn wants(&self, kind: &CodeActionKind) -> bool {
        let covers = |wanted: &CodeActionKind| {
            kind.as_str().strip_prefix(wanted.as_str()).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        self.only.is_empty() || self.only.iter().any(covers)
    }

    fn lines(&self) -> Span {
        self.snapshot.text.lines_around(self.span)
    }

    fn editing(&self, kind: CodeActionKind, Fix { title, edits }: Fix) -> CodeAction {
        let edit = (!edits.is_empty()).then(|| workspace_edit(self.abilities, self.snapshot, &edits));
        CodeAction { title, kind: Some(kind), edit, ..Default::default() }
    }

    fn running(&self, kind: CodeActionKind, title: impl Into<String>, command: &str, arguments: Value) -> CodeAction {
        let command = commands::link(title.into(), command, self.snapshot, arguments);
        CodeAction { title: command.title.clone(), kind: Some(kind), command: Some(command), ..Default::default() }
    }
}

pub fn workspace_edit(abilities: Abilities, snapshot: &Snapshot, edits: &[Edit]) -> WorkspaceEdit {
    let (uri, edits) = (snapshot.uri.clone(), snapshot.text_edits(edits));
    if !abilities.checks_edit_versions {
        return WorkspaceEdit::new([(uri, edits)].into());
    }
    let text_document = OptionalVersionedTextDocumentIdentifier { uri, version: snapshot.version };
    let edit = TextDocumentEdit { text_document, edits: edits.into_iter().map(OneOf::Left).collect() };
    WorkspaceEdit { document_changes: Some(DocumentChanges::Edits(vec![edit])), ..Default::default() }
}
