// Format Document, which a move of the cursor does not cancel.
//
// VS Code drops a formatter's edits if the cursor moves before it has applied them. The server answers
// in milliseconds, but VS Code's own steps before and after that can take seconds in a new window.
// So the edits are made here, where only a change of the text stops them.
import { workspace, WorkspaceEdit, type TextDocument, type TextEdit } from "vscode";

/** Returns the edits that are left for VS Code to make. */
export async function applyFormatting(
  document: TextDocument,
  edits: TextEdit[],
): Promise<TextEdit[]> {
  // An edit of ours would cancel a save that is waiting for the formatter.
  const mayBeSaving = workspace.getConfiguration("editor", document).get("formatOnSave");
  if (mayBeSaving || edits.length === 0) return edits;
  const edit = new WorkspaceEdit();
  edit.set(document.uri, edits);
  await workspace.applyEdit(edit);
  return [];
}
