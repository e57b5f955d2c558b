//! Code actions. Editors ask at every move of the cursor, so whatever takes long is left to a command.

mod case;
mod file;
mod fixes;

use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::*;

use crate::lint::{Edit, Fix};
use crate::server::buffer::Buffer;
use crate::server::commands;
use crate::server::session::Session;
use crate::server::snapshot::Snapshot;
use crate::syntax::Span;

pub const KINDS: [CodeActionKind; 4] = [
    CodeActionKind::QUICKFIX,
    CodeActionKind::REFACTOR_REWRITE,
    CodeActionKind::SOURCE,
    CodeActionKind::SOURCE_FIX_ALL,
];

const WAIT_FOR_AUDIT: Duration = Duration::from_millis(100);

/// Where actions are asked for.
struct Place<'a> {
    session: &'a Session,
    snapshot: &'a Snapshot,
    span: Span,
    only: Option<Vec<CodeActionKind>>,
}

pub async fn at(
    session: Arc<Session>,
    buffer: &Buffer,
    snapshot: &Snapshot,
    params: CodeActionParams,
) -> Result<CodeActionResponse> {
    if params.context.trigger_kind != Some(CodeActionTriggerKind::AUTOMATIC) {
        buffer.reviews.of(snapshot, WAIT_FOR_AUDIT).await;
    }
    let review = buffer.reviews.latest();
    let job = move |snapshot: &Snapshot| {
        let (span, only) = (snapshot.text.span(params.range), params.context.only.filter(|only| !only.is_empty()));
        let place = Place { session: &session, snapshot, span, only };
        let mut actions = fixes::actions(&place);
        actions.extend(case::actions(&place));
        actions.extend(file::actions(&place, review.as_deref(), &actions));
        actions.retain(|action| action.kind.as_ref().is_some_and(|kind| place.wants(kind)));
        actions.into_iter().map(Into::into).collect()
    };
    buffer.read(snapshot, job).await
}

impl Place<'_> {
    fn wants(&self, kind: &CodeActionKind) -> bool {
        let covers = |wanted: &CodeActionKind| {
            kind.as_str().strip_prefix(wanted.as_str()).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        self.only.as_ref().is_none_or(|only| only.iter().any(covers))
    }

    fn lines(&self) -> Span {
        self.snapshot.text.lines_around(self.span)
    }

    fn editing(&self, kind: CodeActionKind, Fix { title, edits }: Fix) -> CodeAction {
        let edit = (!edits.is_empty()).then(|| workspace_edit(self.session, self.snapshot, &edits));
        CodeAction { title, kind: Some(kind), edit, ..Default::default() }
    }

    fn running(&self, kind: CodeActionKind, title: impl Into<String>, command: &str, arguments: Value) -> CodeAction {
        let command = commands::link(title.into(), command, self.snapshot, arguments);
        CodeAction { title: command.title.clone(), kind: Some(kind), command: Some(command), ..Default::default() }
    }
}

pub fn workspace_edit(session: &Session, snapshot: &Snapshot, edits: &[Edit]) -> WorkspaceEdit {
    let (uri, edits) = (snapshot.uri.clone(), snapshot.text.edits(edits));
    if !session.abilities.checks_edit_versions {
        return WorkspaceEdit::new([(uri, edits)].into());
    }
    let text_document = OptionalVersionedTextDocumentIdentifier { uri, version: snapshot.version };
    let edit = TextDocumentEdit { text_document, edits: edits.into_iter().map(OneOf::Left).collect() };
    WorkspaceEdit { document_changes: Some(DocumentChanges::Edits(vec![edit])), ..Default::default() }
}
