// Draws on the grid's own cells: tints, and the paths that the server does not put beside the grid.
import {
  DecorationRangeBehavior,
  Disposable,
  type Range,
  ThemeColor,
  window,
  workspace,
  type DecorationOptions,
  type DecorationRenderOptions,
  type TextEditor,
  type TextEditorDecorationType,
} from "vscode";
import type * as lsp from "vscode-languageclient/node";
import { editorsOf, identifierOf, isServed, toRange } from "./documents";
import { forgetToggle, overlayMode, toggleOverlayMode } from "./overlayMode";
import * as protocol from "./protocol";
import type { Server } from "./server";

/** Lines asked for above and below the view, so that a short scroll finds them drawn. */
const MARGIN_LINES = 40;
/** More lines are asked for once the view is this near to the end of those drawn. */
const RESERVE_LINES = 10;

interface Drawing extends protocol.Paths {
  /** The pictures whose paths were left out when it was last drawn. */
  edited?: protocol.Picture[];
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
function drawnOver({ range, text = "" }: protocol.Mark): DecorationOptions {
  const width = `${text.length}ch`;
  const contentText = text.replaceAll(" ", "\u00a0");
  const before = { contentText, width, margin: `0 -${width} 0 0` };
  return { range: toRange(range), renderOptions: { before } };
}

function rangeOf(mark: protocol.Mark): Range {
  return toRange(mark.range);
}

function marksOf(pictures: protocol.Picture[], style?: string): protocol.Mark[] {
  return pictures.flatMap((picture) => picture.marks).filter((mark) => mark.style === style);
}

function haveSameItems<Item>(one: Item[], other: Item[]): boolean {
  return one.length === other.length && one.every((item, index) => item === other[index]);
}

function decorationType(options: DecorationRenderOptions): TextEditorDecorationType {
  const rangeBehavior = DecorationRangeBehavior.ClosedClosed;
  return window.createTextEditorDecorationType({ ...options, rangeBehavior });
}

export class Overlay {
  private readonly types = {
    hiddenCells: decorationType({ opacity: "0" }),
    escape: decorationType({ before: { color: new ThemeColor("maze.path"), fontWeight: "bold" } }),
    otherPath: decorationType({ before: { color: new ThemeColor("maze.no") } }),
    shaded: decorationType({ backgroundColor: new ThemeColor("maze.shadedCell") }),
    dead: decorationType({ backgroundColor: new ThemeColor("maze.deadCell") }),
  };
  private readonly asked = new WeakMap<TextEditor, lsp.Range>();
  private readonly known = new WeakMap<TextEditor, Drawing>();
  private readonly subscriptions: Disposable;

  constructor(private readonly server: Server) {
    this.subscriptions = Disposable.from(
      ...Object.values(this.types),
      server.onStatus(({ uri }) => {
        this.refresh(editorsOf(uri));
      }),
      server.onSettingsSent(() => {
        this.refresh();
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
        const needed = toRange(rangeAround(textEditor, RESERVE_LINES));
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
        if (change.affectsConfiguration("maze.overlay")) forgetToggle();
      }),
    );
  }

  async toggle(): Promise<void> {
    const drawing = window.activeTextEditor && this.known.get(window.activeTextEditor);
    const pictures = [...(drawing?.paths ?? []), ...(drawing?.reasons ?? [])];
    toggleOverlayMode(pictures.some(({ marks }) => marks.some(({ text }) => text)));
    await this.server.sendSettings();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private refresh(editors = window.visibleTextEditors): void {
    for (const editor of editors) void this.fetch(editor);
  }

  private async fetch(editor: TextEditor): Promise<void> {
    const { document } = editor;
    const client = overlayMode() !== false && isServed(document) ? this.server.client : undefined;
    const range = rangeAround(editor, MARGIN_LINES);
    this.asked.set(editor, range);
    const params = { textDocument: identifierOf(document.uri), range, reasons: true };
    // A server that stops mid-request leaves nothing to draw, and its end is reported elsewhere.
    const drawing = await client?.sendRequest(protocol.paths, params).catch(() => null);
    const isOutdated = this.asked.get(editor) !== range;
    if (isOutdated) return;
    if (drawing) {
      this.known.set(editor, drawing);
      this.draw(editor);
    } else if (this.known.delete(editor)) {
      for (const type of Object.values(this.types)) editor.setDecorations(type, []);
    }
  }

  private draw(editor: TextEditor): void {
    const drawing = this.known.get(editor);
    // After an edit the decorations have moved with their text, and a new drawing is on its way.
    if (drawing?.version !== editor.document.version) return;
    const { paths, reasons = [] } = drawing;
    const edited = [...paths, ...reasons].filter(({ range }) => isBeingEdited(editor, range));
    if (drawing.edited && haveSameItems(drawing.edited, edited)) return;
    drawing.edited = edited;

    // A path hides the cells under it, so it is not drawn on the case at the cursor. Tints hide nothing.
    const isNotEdited = (picture: protocol.Picture): boolean => !edited.includes(picture);
    const escapes = marksOf(paths.filter(isNotEdited));
    const otherPaths = marksOf(reasons.filter(isNotEdited), "path");
    editor.setDecorations(this.types.hiddenCells, [...escapes, ...otherPaths].map(rangeOf));
    editor.setDecorations(this.types.escape, escapes.map(drawnOver));
    editor.setDecorations(this.types.otherPath, otherPaths.map(drawnOver));
    editor.setDecorations(this.types.shaded, marksOf(reasons, "shaded").map(rangeOf));
    editor.setDecorations(this.types.dead, marksOf(reasons, "dead").map(rangeOf));
  }
}
