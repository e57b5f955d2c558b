// Asking which solution to test, when the server cannot tell.
import { Uri, window, workspace } from "vscode";
import { nameOf } from "../documents";
import type * as protocol from "../protocol";

/** Resolves to nothing if the user gives no answer. */
export async function askForCommand(value = ""): Promise<protocol.Choice | undefined> {
  const typed = await window.showInputBox({
    title: "Source File or Command That Runs Your Solution",
    prompt: "It runs in the folder of maze.toml, without a shell. It is saved in maze.toml.",
    placeHolder: "solution.cpp   or   ./a.out   or   pypy3 solution.py",
    value,
    ignoreFocusOut: true,
  });
  const commandLine = typed?.trim();
  return commandLine ? { label: commandLine, commandLine } : undefined;
}

/** With `saveSource`, a picked source becomes the solution in maze.toml. */
export async function askForChoice(
  { sourcesNearby = [] }: protocol.Solution,
  saveSource: boolean,
): Promise<protocol.Choice | undefined> {
  if (sourcesNearby.length === 0) return askForCommand();
  const sources = sourcesNearby.map((source) => ({
    label: workspace.asRelativePath(Uri.parse(source)),
    source,
  }));
  const other = { label: "Another file or a command...", source: undefined, alwaysShow: true };
  const picked = await window.showQuickPick([...sources, other], {
    title: "Which File Is Your Solution?",
    placeHolder: saveSource ? "Your choice is saved in maze.toml." : "Type to search.",
  });
  if (!picked) return undefined;
  const { source } = picked;
  return source ? { label: nameOf(Uri.parse(source)), source, saveSource } : askForCommand();
}
