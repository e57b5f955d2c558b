// The one fix that an LSP edit cannot make.
import { EndOfLine, TextEdit, Uri, workspace, WorkspaceEdit } from "vscode";

export const USE_LF_AND_UTF8 = "maze.useLfAndUtf8";

export async function useLfAndUtf8(address: string): Promise<void> {
  const uri = Uri.parse(address);
  const document = await workspace.openTextDocument(uri);
  const edit = new WorkspaceEdit();
  edit.set(uri, [TextEdit.setEndOfLine(EndOfLine.LF)]);
  await workspace.applyEdit(edit);
  if (document.encoding === "utf8") return;

  // VS Code changes an encoding only by reading the file again, so the file has to be saved.
  if (!document.isUntitled) {
    if (document.isDirty && !(await document.save())) return;
    await workspace.fs.writeFile(uri, new TextEncoder().encode(document.getText()));
  }
  await workspace.openTextDocument(uri, { encoding: "utf8" });
}
