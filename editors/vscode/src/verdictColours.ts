// Tells YES, NO and INVALID apart by colour.
import {
  DecorationRangeBehavior,
  Range,
  ThemeColor,
  window,
  type TextDocument,
  type TextEditor,
  type TextEditorDecorationType,
} from "vscode";
import type * as lsp from "vscode-languageclient/node";
import { editorsOf } from "./documents";
import { hintData } from "./protocol";

/** Each has the theme colour `maze.NAME`. */
const COLOURED_VERDICTS = ["yes", "no", "invalid", "unknown"];

/** The verdicts shown in one version of a document. Several cases may share a line. */
interface Verdicts {
  version: number;
  byLine: Map<number, string[]>;
}

/** A hint has no colour of its own in VS Code, but it takes that of a decoration over its whole line. */
export class VerdictColours {
  private readonly known = new WeakMap<TextDocument, Verdicts>();
  private readonly types = new Map<string, TextEditorDecorationType>();

  constructor() {
    for (const verdict of COLOURED_VERDICTS) {
      const type = window.createTextEditorDecorationType({
        color: new ThemeColor(`maze.${verdict}`),
        isWholeLine: true,
        rangeBehavior: DecorationRangeBehavior.ClosedClosed,
      });
      this.types.set(verdict, type);
    }
  }

  /** `hints` are all those in `range`. Another editor may show another range of the document. */
  update(document: TextDocument, range: Range, hints: lsp.InlayHint[]): void {
    const known = this.known.get(document);
    const byLine = known?.version === document.version ? known.byLine : new Map<number, string[]>();
    for (const line of byLine.keys()) {
      if (range.start.line <= line && line <= range.end.line) byLine.delete(line);
    }
    for (const hint of hints) {
      const { verdict } = hintData(hint);
      const { line } = hint.position;
      if (verdict) byLine.set(line, [...(byLine.get(line) ?? []), verdict]);
    }
    this.known.set(document, { version: document.version, byLine });
    for (const editor of editorsOf(document.uri)) this.paint(editor, byLine);
  }

  clear(editors: readonly TextEditor[]): void {
    for (const editor of editors) this.paint(editor, new Map());
  }

  dispose(): void {
    for (const type of this.types.values()) type.dispose();
  }

  private paint(editor: TextEditor, byLine: Map<number, string[]>): void {
    for (const [verdict, type] of this.types) {
      const lines = [...byLine]
        .filter(([, verdicts]) => verdicts.every((other) => other === verdict))
        .map(([line]) => new Range(line, 0, line, 0));
      editor.setDecorations(type, lines);
    }
  }
}
