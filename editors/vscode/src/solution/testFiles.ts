// The file of cases that goes with a solution, and adding a counter-example to it.
import { FileType, Uri, ViewColumn, window, workspace, WorkspaceEdit } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import {
  editorsOf,
  exists,
  folderOf,
  identifierOf,
  isSameUri,
  isServed,
  nameOf,
} from "../documents";
import type { Inputs } from "../inputs";
import * as protocol from "../protocol";
import type { Server } from "../server";

/** Made beside a source that has no file of cases yet. */
const NEW_FILE_NAME = "tests.maze";

export interface CounterExample {
  cases: string;
  /** Where it may go. The user picks if there are several. */
  files: Uri[];
}

async function mazeFilesIn(folder: Uri): Promise<Uri[]> {
  const entries = await workspace.fs.readDirectory(folder);
  return entries
    .filter(([name, type]) => name.endsWith(".maze") && type !== FileType.Directory)
    .map(([name]) => Uri.joinPath(folder, name));
}

/** The files of cases in a source's project that are on screen, or else open, or else beside it. */
export async function testFilesFor(
  client: LanguageClient,
  source: Uri,
  project: protocol.Solution,
): Promise<Uri[]> {
  const open: Uri[] = [];
  for (const { uri, isUntitled } of workspace.textDocuments.filter(isServed)) {
    if (isUntitled) continue;
    const other = await client.sendRequest(protocol.solution, { textDocument: identifierOf(uri) });
    if (isSameUri(other.configUri, project.configUri)) open.push(uri);
  }
  const onScreen = open.filter((uri) => editorsOf(uri).length > 0);
  if (onScreen.length > 0) return onScreen;
  if (open.length > 0) return open;
  return mazeFilesIn(folderOf(source));
}

export function newTestFileBeside(source: Uri): Uri {
  return Uri.joinPath(folderOf(source), NEW_FILE_NAME);
}

async function pickFile(files: Uri[]): Promise<Uri | undefined> {
  if (files.length === 1) return files[0];
  const items = files.map((uri) => ({ uri, label: workspace.asRelativePath(uri) }));
  const picked = await window.showQuickPick(items, { title: "Add the Counter-Example To" });
  return picked?.uri;
}

/** Opens the file again if its tab has gone, and makes it if it is not there. */
export async function addCounterExample(
  server: Server,
  inputs: Inputs,
  { cases, files }: CounterExample,
): Promise<void> {
  const uri = await pickFile(files);
  if (!uri) return;
  if (!(await exists(uri))) {
    const creation = new WorkspaceEdit();
    creation.createFile(uri, { ignoreIfExists: true });
    await workspace.applyEdit(creation);
  }
  const document = await inputs.open(uri);
  if (!isServed(document)) {
    throw new Error(`${nameOf(uri)} is no longer a test. Add it to tests.files in maze.toml.`);
  }
  // Beside the source, which the user is about to mend.
  const hasOtherEditor = window.visibleTextEditors.some((editor) => editor.viewColumn);
  const freeColumn = hasOtherEditor ? ViewColumn.Beside : ViewColumn.Active;
  const viewColumn = editorsOf(uri)[0]?.viewColumn ?? freeColumn;
  await window.showTextDocument(document, { viewColumn, preview: false });
  await server.execute("maze-lsp.addCases", uri, cases);
}
