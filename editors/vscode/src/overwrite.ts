// Edits that only overwrite characters, made so that the cursor stays on its cell.
//
// A workspace edit pushes the cursor past the new text, and so onto the next cell. An editor's own
// edit leaves it in place.
import { CodeAction, CodeActionKind, type TextEditor } from "vscode";
import * as lsp from "vscode-languageclient/node";
import { editorsOf, identifierOf, toLspRange, toRange } from "./documents";

export const OVERWRITE = "maze.overwrite";

export interface Overwrite {
  textDocument: lsp.OptionalVersionedTextDocumentIdentifier;
  edits: lsp.TextEdit[];
}

type ApplyEdit = NonNullable<lsp.WorkspaceMiddleware["handleApplyEdit"]>;
type ProvideActions = NonNullable<lsp.Middleware["provideCodeActions"]>;

function keepsWidth(edit: lsp.TextEdit | lsp.SnippetTextEdit): edit is lsp.TextEdit {
  const { start, end } = edit.range;
  const width = end.character - start.character;
  return "newText" in edit && start.line === end.line && edit.newText.length === width;
}

function editorShowing({ uri, version }: Overwrite["textDocument"]): TextEditor | undefined {
  return editorsOf(uri).find(({ document }) => document.version === version);
}

/** Resolves to whether the edit was made. It is not if the text has changed since. */
export async function overwrite({ textDocument, edits }: Overwrite): Promise<boolean> {
  const editor = editorShowing(textDocument);
  if (!editor) return false;
  return editor.edit((builder) => {
    for (const { range, newText } of edits) builder.replace(toRange(range), newText);
  });
}

/** For the edits that the server's commands make. */
export const applyEditKeepingCursor: ApplyEdit = async (params, next) => {
  const [change, ...others] = params.edit.documentChanges ?? [];
  if (lsp.TextDocumentEdit.is(change) && others.length === 0) {
    const { textDocument, edits } = change;
    if (editorShowing(textDocument) && edits.every(keepsWidth)) {
      return { applied: await overwrite({ textDocument, edits }) };
    }
  }
  return next(params, lsp.CancellationToken.None);
};

/** For the light bulb: each action that changes cells gets a command in place of its edit. */
export const actionsKeepingCursor: ProvideActions = async (document, at, context, token, next) => {
  const textDocument = { ...identifierOf(document.uri), version: document.version };
  const actions = await next(document, at, context, token);
  for (const action of actions ?? []) {
    if (!(action instanceof CodeAction) || !action.edit) continue;
    if (action.kind?.value !== CodeActionKind.RefactorRewrite.value) continue;
    const edits = action.edit
      .get(document.uri)
      .map(({ range, newText }) => ({ range: toLspRange(range), newText }));
    if (edits.length === 0 || !edits.every(keepsWidth)) continue;
    const argument: Overwrite = { textDocument, edits };
    delete action.edit;
    action.command = { title: action.title, command: OVERWRITE, arguments: [argument] };
  }
  return actions;
};
