// Gives each hint the colour of its verdict, and takes away the background that would make stripes.
import {
  DecorationRangeBehavior,
  Range,
  ThemeColor,
  window,
  type DecorationRenderOptions,
  type TextDocument,
  type TextEditor,
} from "vscode";
import type * as lsp from "vscode-languageclient/node";
import { editorsOf } from "./documents";
import { hintData } from "./protocol";

/**
 * VS Code has one pair of colours for all hints, which it reads from CSS variables. A decoration over
 * the whole line can set them, though only by way of `textDecoration`. The line's own text keeps its colours.
 */
function hintsIn(colour: string): DecorationRenderOptions {
  const foreground = `--vscode-editorInlayHint-foreground: var(--vscode-${colour.replace(".", "-")})`;
  return {
    textDecoration: `none; ${foreground}; --vscode-editorInlayHint-background: transparent`,
  };
}

/** A header takes the colour of its verdict too. */
function headerIn(colour: string): DecorationRenderOptions {
  return { ...hintsIn(colour), color: new ThemeColor(colour) };
}

const STYLES = new Map([
  ["yes", headerIn("maze.yes")],
  ["no", headerIn("maze.no")],
  ["invalid", headerIn("maze.invalid")],
  ["unknown", headerIn("maze.unknown")],
  ["yes row", hintsIn("maze.path")],
  ["no row", hintsIn("maze.no")],
  ["other", hintsIn("maze.unknown")],
]);

function styleOf(hint: lsp.InlayHint): string {
  const { verdict, row = "" } = hintData(hint);
  const style = verdict ?? `${row} row`;
  return STYLES.has(style) ? style : "other";
}

/** The style of each line that has hints, in one version of a document. */
interface StyledLines {
  version: number;
  byLine: Map<number, string>;
}

export class HintColours {
  private readonly known = new WeakMap<TextDocument, StyledLines>();
  private readonly types = [...STYLES].map(([style, options]) => ({
    style,
    type: window.createTextEditorDecorationType({
      ...options,
      isWholeLine: true,
      rangeBehavior: DecorationRangeBehavior.ClosedClosed,
    }),
  }));

  /** `hints` are all those in `range`. Another editor may show another range of the document. */
  update(document: TextDocument, range: Range, hints: lsp.InlayHint[]): void {
    const known = this.known.get(document);
    const byLine = known?.version === document.version ? known.byLine : new Map<number, string>();
    for (const line of byLine.keys()) {
      if (range.start.line <= line && line <= range.end.line) byLine.delete(line);
    }
    for (const hint of hints) {
      const { line } = hint.position;
      const style = styleOf(hint);
      // Cases with different verdicts may share a line.
      byLine.set(line, (byLine.get(line) ?? style) === style ? style : "other");
    }
    this.known.set(document, { version: document.version, byLine });
    for (const editor of editorsOf(document.uri)) this.paint(editor, byLine);
  }

  clear(editors: readonly TextEditor[]): void {
    for (const editor of editors) this.paint(editor, new Map());
  }

  dispose(): void {
    for (const { type } of this.types) type.dispose();
  }

  private paint(editor: TextEditor, byLine: Map<number, string>): void {
    for (const { style, type } of this.types) {
      const lines = [...byLine].filter(([, ofLine]) => ofLine === style);
      editor.setDecorations(
        type,
        lines.map(([line]) => new Range(line, 0, line, 0)),
      );
    }
  }
}
