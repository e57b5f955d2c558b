// Adding a test's failing input to a file of cases.
import { Uri, window, workspace, WorkspaceEdit, type ViewColumn } from "vscode";
import { editorsOf, exists, isServed, nameOf } from "../documents";
import type { Inputs } from "../inputs";
import type { Server } from "../server";

async function pickFile(files: Uri[]): Promise<Uri | undefined> {
  if (files.length === 1) return files[0];
  const items = files.map((uri) => ({ uri, label: workspace.asRelativePath(uri) }));
  const picked = await window.showQuickPick(items, { title: "Add the Counter-Example To" });
  return picked?.uri;
}

/** The user picks one of `files` if there are several. It opens in `column` unless it is in view. */
export async function addCounterExample(
  server: Server,
  inputs: Inputs,
  cases: string,
  files: string[],
  column: ViewColumn,
): Promise<void> {
  const uri = await pickFile(files.map((file) => Uri.parse(file)));
  if (!uri) return;
  const isNew = !(await exists(uri));
  if (isNew) {
    const creation = new WorkspaceEdit();
    creation.createFile(uri, { ignoreIfExists: true });
    await workspace.applyEdit(creation);
  }
  const document = await inputs.open(uri);
  if (!isServed(document)) {
    throw new Error(`${nameOf(uri)} is no longer a test. Add it to tests.files in maze.toml.`);
  }
  const viewColumn = editorsOf(uri)[0]?.viewColumn ?? column;
  await window.showTextDocument(document, { viewColumn, preview: false });
  // The solution may fail on these cases only when they come one after another.
  const keepTogether = true;
  await server.execute("maze-lsp.addCases", uri, cases, keepTogether);
  if (isNew) await document.save();
}
