// Commands that change the cells at the cursor, made to be bound to keys.
import type { Position, TextEditor } from "vscode";
import * as lsp from "vscode-languageclient/node";
import { editorsOf, toRange } from "./documents";
import { reasonOf, showBriefly } from "./messages";
import type { Server } from "./server";

type ApplyEdit = NonNullable<lsp.WorkspaceMiddleware["handleApplyEdit"]>;

/** Each command waits for the one before it, because its edit is made from that one's result. */
let lastCommand = Promise.resolve();

function toPosition({ line, character }: Position): lsp.Position {
  return { line, character };
}

function enqueue(
  server: Server,
  command: string,
  editor: TextEditor,
  place: unknown,
): Promise<void> {
  lastCommand = lastCommand
    .then(() => server.execute(command, editor.document.uri, place))
    // A key pressed beside the grid is not worth a notification.
    .catch((error: unknown) => {
      showBriefly(reasonOf(error));
    });
  return lastCommand;
}

export function toggleWalls(server: Server, editor: TextEditor): Promise<void> {
  const ranges = editor.selections.map(({ start, end }) => ({
    start: toPosition(start),
    end: toPosition(end),
  }));
  return enqueue(server, "maze-lsp.toggleWalls", editor, ranges);
}

export function moveToCursor(
  server: Server,
  editor: TextEditor,
  cell: "Start" | "Door",
): Promise<void> {
  return enqueue(server, `maze-lsp.move${cell}`, editor, toPosition(editor.selection.active));
}

function overwritesCells(edit: lsp.TextEdit | lsp.SnippetTextEdit): edit is lsp.TextEdit {
  const { start, end } = edit.range;
  const width = end.character - start.character;
  return "newText" in edit && start.line === end.line && edit.newText.length === width;
}

/**
 * A workspace edit pushes the cursor past the new text, and so onto the next cell. An editor's own
 * edit leaves it in place, so that is used for an edit that only overwrites characters.
 */
export const applyEditKeepingCursor: ApplyEdit = async (params, next) => {
  const applyAsUsual = () => next(params, lsp.CancellationToken.None);
  const [change, ...others] = params.edit.documentChanges ?? [];
  if (!lsp.TextDocumentEdit.is(change) || others.length > 0) return applyAsUsual();
  const { textDocument, edits } = change;
  const editor = editorsOf(textDocument.uri)[0];
  const isCurrent = editor?.document.version === textDocument.version;
  if (!isCurrent || !edits.every(overwritesCells)) return applyAsUsual();
  const applied = await editor.edit((builder) => {
    for (const { range, newText } of edits) builder.replace(toRange(range), newText);
  });
  return { applied };
};
