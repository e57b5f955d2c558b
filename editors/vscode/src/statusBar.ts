// The counts of the active file's cases, in the status bar.
import { Disposable, StatusBarAlignment, window, workspace } from "vscode";
import { keyOf } from "./documents";
import type { Status } from "./protocol";
import type { Server } from "./server";

function describe({ yes, no, invalid, unknown, solving }: Status): string {
  const parts = [`${yes} YES`, `${no} NO`];
  if (invalid > 0) parts.push(`$(error) ${invalid} INVALID`);
  if (unknown > 0) parts.push(`${unknown} UNKNOWN`);
  if (solving > 0) parts.push(`$(sync~spin) solving ${solving}`);
  return parts.join(" · ");
}

export function createStatusBar(server: Server): Disposable {
  const statuses = new Map<string, Status>();
  const item = window.createStatusBarItem("counts", StatusBarAlignment.Left);
  item.name = "Maze Cases";
  item.tooltip = "The cases in this file. Click to list them.";
  item.command = "workbench.action.gotoSymbol";

  const update = (): void => {
    const editor = window.activeTextEditor;
    const status = editor && statuses.get(keyOf(editor.document.uri));
    if (status) {
      item.text = describe(status);
      item.show();
    } else {
      item.hide();
    }
  };

  return Disposable.from(
    item,
    window.onDidChangeActiveTextEditor(update),
    server.onStatus((status) => {
      statuses.set(keyOf(status.uri), status);
      update();
    }),
    server.onStop(() => {
      statuses.clear();
      update();
    }),
    workspace.onDidCloseTextDocument(({ uri }) => {
      statuses.delete(keyOf(uri));
      update();
    }),
  );
}
