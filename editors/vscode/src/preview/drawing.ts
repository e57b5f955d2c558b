// Makes each gesture on the page one edit of the text, which one undo takes back.
import { workspace, WorkspaceEdit, type Disposable, type TextDocument } from "vscode";
import { identifierOf, isSameUri, toRange } from "../documents";
import type { Server } from "../server";
import { draw, type Gesture, type Place } from "./requests";

const TEXT_CHANGED = "The text changed while you were drawing. Try again.";

export class Drawing {
  /** The version after the last edit that was not a gesture. Such an edit may have moved the cases. */
  private readonly lastTyped = new WeakMap<TextDocument, number>();
  private isApplying = false;
  private readonly subscription: Disposable = workspace.onDidChangeTextDocument(
    ({ document, contentChanges }) => {
      if (contentChanges.length > 0 && !this.isApplying) {
        this.lastTyped.set(document, document.version);
      }
    },
  );

  /** One call must end before the next. A refusal is thrown. */
  async apply(server: Server, place: Place, gesture: Gesture): Promise<void> {
    const client = await server.require();
    const document = workspace.textDocuments.find(({ uri }) => isSameUri(uri, place.uri));
    if (!document) throw new Error("The file is closed. Open it again to draw.");
    const params = { textDocument: identifierOf(document.uri), case: place.case, gesture };
    const result = await client.sendRequest(draw, params);
    const wasTypedIn = (this.lastTyped.get(document) ?? 0) > place.version;
    if (wasTypedIn || result?.version !== document.version) throw new Error(TEXT_CHANGED);

    const edit = new WorkspaceEdit();
    for (const { range, newText } of result.edits) {
      edit.replace(document.uri, toRange(range), newText);
    }
    this.isApplying = true;
    try {
      const isApplied = await workspace.applyEdit(edit);
      if (!isApplied) throw new Error("VS Code refused the edit. The file may be read-only.");
    } finally {
      this.isApplying = false;
    }
  }

  dispose(): void {
    this.subscription.dispose();
  }
}
