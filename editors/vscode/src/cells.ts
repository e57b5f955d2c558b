// Commands that change the cells at the cursor, made to be bound to keys.
import type { Position } from "vscode";
import type * as lsp from "vscode-languageclient/node";
import { activeMazeEditor } from "./documents";
import { reasonOf, showBriefly } from "./messages";
import type { Server } from "./server";

function toPosition({ line, character }: Position): lsp.Position {
  return { line, character };
}

/** A key pressed beside the grid is not worth a notification. */
function showRefusal(error: unknown): void {
  showBriefly(reasonOf(error));
}

export async function toggleWalls(server: Server): Promise<void> {
  const { document, selections } = activeMazeEditor();
  const ranges = selections.map(({ start, end }) => ({
    start: toPosition(start),
    end: toPosition(end),
  }));
  await server.execute("maze-lsp.toggleWalls", document.uri, ranges).catch(showRefusal);
}

export async function moveToCursor(server: Server, cell: "Start" | "Door"): Promise<void> {
  const { document, selection } = activeMazeEditor();
  const position = toPosition(selection.active);
  await server.execute(`maze-lsp.move${cell}`, document.uri, position).catch(showRefusal);
}
