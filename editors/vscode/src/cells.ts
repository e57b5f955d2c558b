// Commands that change the cells at the cursor, made to be bound to keys.
import type { TextEditor } from "vscode";
import { toLspPosition, toLspRange } from "./documents";
import { reasonOf, showBriefly } from "./messages";
import type { Server } from "./server";

/** Each command waits for the one before it, because its edit is made from that one's result. */
let lastCommand = Promise.resolve();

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
  return enqueue(server, "maze-lsp.toggleWalls", editor, editor.selections.map(toLspRange));
}

export function moveToCursor(
  server: Server,
  editor: TextEditor,
  cell: "Start" | "Door",
): Promise<void> {
  return enqueue(server, `maze-lsp.move${cell}`, editor, toLspPosition(editor.selection.active));
}
