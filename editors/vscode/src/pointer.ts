// Which character a right-click was on.
//
// A click puts the cursor at the nearest edge of a character, so on a cell's right half it lands before
// the next cell. Only a hover request names the character under the mouse, so the last one is kept.
import {
  Disposable,
  languages,
  Selection,
  TextEditorSelectionChangeKind,
  window,
  type Position,
  type TextDocument,
  type TextEditor,
} from "vscode";
import { LANGUAGE } from "./documents";

export class Pointer {
  private last: { document: TextDocument; position: Position } | undefined;
  private readonly subscriptions = Disposable.from(
    languages.registerHoverProvider(LANGUAGE, {
      provideHover: (document, position) => {
        this.last = { document, position };
        return undefined;
      },
    }),
    window.onDidChangeTextEditorSelection(({ kind }) => {
      if (kind === TextEditorSelectionChangeKind.Keyboard) this.last = undefined;
    }),
  );

  /** Moves the cursor back, if a click has put it just after the character under the mouse. */
  correctCursor(editor: TextEditor): void {
    if (this.last?.document !== editor.document || editor.selections.length > 1) return;
    const { position } = this.last;
    if (editor.selection.isEmpty && editor.selection.active.isEqual(position.translate(0, 1))) {
      editor.selection = new Selection(position, position);
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
