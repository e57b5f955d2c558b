// Makes a click anywhere on a cell pick that cell.
//
// VS Code puts the cursor at the nearest edge of a character, so a click on a cell's right half would
// pick the next cell. An invisible box over each cell takes the click, and counts as its left edge.
import { DecorationRangeBehavior, Disposable, Range, window, type TextEditor } from "vscode";
import { editorsOf, isServed } from "./documents";
import type { Server } from "./server";

/** Each box is an element on the screen, and a window shows few more columns than this. */
const MAX_COLUMNS = 120;
const ROW = /^[\sSDX.]+/i;
const CELL_BEFORE_ANOTHER = /[SDX.](?=[SDX.])/gi;

function cellsInView({ document, visibleRanges }: TextEditor): Range[] {
  if (!isServed(document)) return [];
  const cells: Range[] = [];
  for (const { start, end } of visibleRanges) {
    for (let line = start.line; line <= Math.min(end.line, document.lineCount - 1); line++) {
      const row = ROW.exec(document.lineAt(line).text.slice(0, MAX_COLUMNS))?.[0] ?? "";
      for (const { index } of row.matchAll(CELL_BEFORE_ANOTHER)) {
        cells.push(new Range(line, index, line, index + 1));
      }
    }
  }
  return cells;
}

export function createClickTargets(server: Server): Disposable {
  const box = window.createTextEditorDecorationType({
    rangeBehavior: DecorationRangeBehavior.ClosedClosed,
    // The API has no `position`, which lifts the box above the text.
    before: {
      contentText: "\u00a0",
      width: "1ch",
      margin: "0 -1ch 0 0",
      textDecoration: "none; position: relative",
    },
  });
  const cover = (editors: readonly TextEditor[]): void => {
    for (const editor of editors) editor.setDecorations(box, cellsInView(editor));
  };
  return Disposable.from(
    box,
    server.onStatus(({ uri }) => {
      cover(editorsOf(uri));
    }),
    window.onDidChangeVisibleTextEditors(cover),
    window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => {
      if (isServed(textEditor.document)) cover([textEditor]);
    }),
  );
}
