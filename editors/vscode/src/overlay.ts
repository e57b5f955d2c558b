// Draws each escape path over the grid's own cells.
import {
  DecorationRangeBehavior,
  Disposable,
  Range,
  ThemeColor,
  window,
  workspace,
  type DecorationOptions,
  type TextEditor,
} from "vscode";
import type * as lsp from "vscode-languageclient/node";
import * as protocol from "./protocol";
import { isServed, type Server } from "./server";

/** Lines asked for above and below the view, so that a short scroll finds them drawn. */
const MARGIN = 40;
/** More lines are asked for once the view is this near to the end of those drawn. */
const RESERVE = 10;

interface Drawing extends protocol.Paths {
  /** The paths on screen, which are all but those being edited. */
  shown?: protocol.Paths["paths"];
}

function toRange({ start, end }: lsp.Range): Range {
  return new Range(start.line, start.character, end.line, end.character);
}

function rangeAround({ visibleRanges }: TextEditor, margin: number): lsp.Range {
  const first = visibleRanges[0]?.start.line ?? 0;
  const last = visibleRanges.at(-1)?.end.line ?? 0;
  return {
    start: { line: Math.max(first - margin, 0), character: 0 },
    end: { line: last + margin, character: 0 },
  };
}

/** A cursor at the very start does not count: it rests there in a file just opened. */
function isBeingEdited(editor: TextEditor, { start, end }: lsp.Range): boolean {
  return (
    editor === window.activeTextEditor &&
    editor.selections.some(
      (selection) =>
        (selection.end.line > 0 || selection.end.character > 0) &&
        selection.start.line <= end.line &&
        selection.end.line >= start.line,
    )
  );
}

/** The negative margin takes back the room that the text needs, so no column moves. */
function drawnOver(range: Range, text: string): DecorationOptions {
  const width = `${text.length}ch`;
  const contentText = text.replaceAll(" ", "\u00a0");
  return { range, renderOptions: { before: { contentText, width, margin: `0 -${width} 0 0` } } };
}

export class Overlay {
  private readonly hiddenCells = window.createTextEditorDecorationType({
    opacity: "0",
    rangeBehavior: DecorationRangeBehavior.ClosedClosed,
  });
  private readonly strokes = window.createTextEditorDecorationType({
    before: { color: new ThemeColor("maze.path"), fontWeight: "bold" },
    rangeBehavior: DecorationRangeBehavior.ClosedClosed,
  });
  private readonly asked = new WeakMap<TextEditor, lsp.Range>();
  private readonly known = new WeakMap<TextEditor, Drawing>();
  /** The user's last toggle, which wins over the setting until that changes. */
  private toggled: boolean | undefined;
  private readonly subscriptions: Disposable;

  constructor(private readonly server: Server) {
    this.subscriptions = Disposable.from(
      this.hiddenCells,
      this.strokes,
      server.onStatus(({ uri }) => {
        this.refresh(window.visibleTextEditors.filter((it) => it.document.uri.toString() === uri));
      }),
      server.onStop(() => {
        this.refresh();
      }),
      window.onDidChangeVisibleTextEditors((editors) => {
        this.refresh(editors);
      }),
      window.onDidChangeActiveTextEditor(() => {
        this.refresh();
      }),
      window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => {
        const asked = this.asked.get(textEditor);
        const needed = toRange(rangeAround(textEditor, RESERVE));
        if (!asked || !toRange(asked).contains(needed)) this.refresh([textEditor]);
      }),
      window.onDidChangeTextEditorSelection(({ textEditor }) => {
        this.draw(textEditor);
      }),
      workspace.onDidCloseTextDocument(() => {
        // Also sent when a document's language changes.
        this.refresh();
      }),
      workspace.onDidChangeConfiguration((change) => {
        if (!change.affectsConfiguration("maze.overlay")) return;
        this.toggled = undefined;
        this.refresh();
      }),
    );
  }

  toggle(): void {
    this.toggled = !this.isEnabled();
    this.refresh();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private isEnabled(): boolean {
    return this.toggled ?? workspace.getConfiguration("maze").get("overlay", true);
  }

  private refresh(editors = window.visibleTextEditors): void {
    for (const editor of editors) void this.fetch(editor);
  }

  private async fetch(editor: TextEditor): Promise<void> {
    const { document } = editor;
    const client = this.isEnabled() && isServed(document) ? this.server.client : undefined;
    const range = rangeAround(editor, MARGIN);
    this.asked.set(editor, range);
    const params = { textDocument: { uri: document.uri.toString() }, range };
    // A server that stops mid-request leaves nothing to draw, and its end is reported elsewhere.
    const answer = await client?.sendRequest(protocol.paths, params).catch(() => null);
    if (this.asked.get(editor) !== range) return;
    if (answer) {
      this.known.set(editor, answer);
      this.draw(editor);
    } else if (this.known.delete(editor)) {
      editor.setDecorations(this.hiddenCells, []);
      editor.setDecorations(this.strokes, []);
    }
  }

  private draw(editor: TextEditor): void {
    const answer = this.known.get(editor);
    // After an edit the decorations have moved with their text, and a new answer is on its way.
    if (answer?.version !== editor.document.version) return;
    const shown = answer.paths.filter((path) => !isBeingEdited(editor, path.range));
    if (shown.length === answer.shown?.length && shown.every((it) => answer.shown?.includes(it))) {
      return;
    }
    answer.shown = shown;
    const marks = shown
      .flatMap((path) => path.marks)
      .map(({ range, text }) => drawnOver(toRange(range), text));
    const covered = marks.map(({ range }) => range);
    editor.setDecorations(this.hiddenCells, covered);
    editor.setDecorations(this.strokes, marks);
  }
}
