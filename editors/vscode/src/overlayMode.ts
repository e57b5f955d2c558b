// What is drawn on the grid itself: the setting `maze.overlay`, unless the user has toggled it.
import { workspace } from "vscode";
import type { OverlayMode } from "./protocol";

let toggled: OverlayMode | undefined;

export function overlayMode(): OverlayMode {
  return toggled ?? workspace.getConfiguration("maze").get<OverlayMode>("overlay", "auto");
}

/** The first toggle hides the paths on the grid, or shows them if there are none. The next undoes it. */
export function toggleOverlayMode(isPathShown: boolean): void {
  toggled = toggled === undefined ? !(isPathShown || overlayMode() === true) : undefined;
}

export function forgetToggle(): void {
  toggled = undefined;
}
