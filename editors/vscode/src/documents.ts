// Which documents the server gets, and how their URIs are compared.
import { basename } from "node:path";
import {
  Range,
  Uri,
  window,
  workspace,
  type Position,
  type TextDocument,
  type TextEditor,
} from "vscode";
import type * as lsp from "vscode-languageclient/node";

export const LANGUAGE = "maze";
export const SCHEMES = ["file", "untitled"];

export function isServed(document: TextDocument): boolean {
  return document.languageId === LANGUAGE && SCHEMES.includes(document.uri.scheme);
}

export function activeMazeEditor(): TextEditor {
  const editor = window.activeTextEditor;
  if (editor && isServed(editor.document)) return editor;
  throw new Error("Open a .maze file first.");
}

/** The same for every spelling of a URI: VS Code writes `file://wsl%24/`, and the server `file://wsl$/`. */
export function keyOf(uri: Uri | string): string {
  return Uri.parse(uri.toString()).toString();
}

export function isSameUri(one: Uri | string, other: Uri | string): boolean {
  return keyOf(one) === keyOf(other);
}

export function identifierOf(uri: Uri): { uri: string } {
  return { uri: uri.toString() };
}

export function toRange({ start, end }: lsp.Range): Range {
  return new Range(start.line, start.character, end.line, end.character);
}

export function toLspPosition({ line, character }: Position): lsp.Position {
  return { line, character };
}

export function toLspRange({ start, end }: Range): lsp.Range {
  return { start: toLspPosition(start), end: toLspPosition(end) };
}

export function nameOf(uri: Uri): string {
  return basename(uri.fsPath);
}

export function folderOf(uri: Uri): Uri {
  return Uri.joinPath(uri, "..");
}

export function editorsOf(uri: Uri | string): TextEditor[] {
  return window.visibleTextEditors.filter((editor) => isSameUri(editor.document.uri, uri));
}

export async function exists(uri: Uri): Promise<boolean> {
  try {
    await workspace.fs.stat(uri);
    return true;
  } catch {
    return false;
  }
}
