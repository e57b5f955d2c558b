// Line ends and encodings, which an LSP edit cannot change in VS Code.
//
// VS Code keeps a byte order mark outside the text, writes it at every save, and drops it only if it
// reads the file again and finds none. So formatting only remembers the file, and the mark is removed
// from the disk right after the user's next save.
import { randomUUID } from "node:crypto";
import {
  access,
  chmod,
  constants,
  realpath,
  rename,
  rm,
  stat,
  utimes,
  writeFile,
} from "node:fs/promises";
import {
  Disposable,
  EndOfLine,
  Range,
  TextEdit,
  Uri,
  workspace,
  WorkspaceEdit,
  type Diagnostic,
  type DiagnosticCollection,
  type TextDocument,
} from "vscode";
import { editorsOf, keyOf, nameOf } from "./documents";
import { showBriefly, showError } from "./messages";

const MARKED_ENCODINGS = ["utf8bom", "utf16le", "utf16be"];
const ENCODING_RULES: unknown[] = ["byte-order-mark", "utf-16"];

function isAboutEncoding({ code }: Diagnostic): boolean {
  return ENCODING_RULES.includes(typeof code === "object" ? code.value : code);
}

function changesText(edit: TextEdit): boolean {
  return !edit.range.isEmpty || edit.newText !== "" || edit.newEol !== undefined;
}

/** Replaces a character with itself, so that the tab shows that there is something to save. */
async function markUnsaved(document: TextDocument): Promise<void> {
  const first = new Range(document.positionAt(0), document.positionAt(1));
  await editorsOf(document.uri)[0]?.edit((edit) => {
    edit.replace(first, document.getText(first));
  });
}

/** Writes a saved document again in plain UTF-8, beside its file and then over it in one step. */
async function rewrite(document: TextDocument): Promise<void> {
  const text = document.getText();
  const path = await realpath(document.uri.fsPath);
  const { atime, mtime, mode } = await stat(path);
  const temporary = `${path}.${randomUUID()}.tmp`;
  try {
    await access(path, constants.W_OK);
    await writeFile(temporary, text, { flush: true });
    await chmod(temporary, mode);
    // If the user types meanwhile, a newer time would make their next save look like a conflict.
    await utimes(temporary, atime, mtime);
    if ((await stat(path)).mtime.getTime() !== mtime.getTime()) {
      throw new Error(
        `${nameOf(document.uri)} was not converted, because it just changed. Try again.`,
      );
    }
    await rename(temporary, path);
  } finally {
    await rm(temporary, { force: true });
  }
}

export class EncodingFixes {
  /** The documents that become plain UTF-8 at their next save. */
  private readonly pending = new Set<string>();
  private readonly subscriptions = Disposable.from(
    workspace.onDidSaveTextDocument((document) => {
      if (this.pending.has(keyOf(document.uri))) this.convert(document).catch(showError);
    }),
    workspace.onDidCloseTextDocument(({ uri }) => this.pending.delete(keyOf(uri))),
  );

  /** The server's formatting edits, with those that only the client can make. */
  async completeFormatting(
    document: TextDocument,
    serverEdits: TextEdit[],
    diagnostics: DiagnosticCollection | undefined,
  ): Promise<TextEdit[]> {
    const edits = serverEdits.filter(changesText);
    if (document.eol !== EndOfLine.LF) edits.push(TextEdit.setEndOfLine(EndOfLine.LF));
    if (document.isUntitled || !MARKED_ENCODINGS.includes(document.encoding)) return edits;

    const { uri } = document;
    this.pending.add(keyOf(uri));
    diagnostics?.set(uri, this.withoutFixed(uri, diagnostics.get(uri) ?? []));
    showBriefly("The byte order mark will be removed when you save.");
    if (edits.length === 0 && !document.isDirty) await markUnsaved(document);
    return edits;
  }

  /** The server finds the mark on the disk, so it warns of it until the save. */
  withoutFixed(uri: Uri, diagnostics: readonly Diagnostic[]): Diagnostic[] {
    const isFixed = this.pending.has(keyOf(uri));
    return diagnostics.filter((diagnostic) => !(isFixed && isAboutEncoding(diagnostic)));
  }

  /** The quick fix. Unlike formatting, it saves the file if the encoding has to change. */
  async useLfAndUtf8(uri: Uri): Promise<void> {
    const document = await workspace.openTextDocument(uri);
    const edit = new WorkspaceEdit();
    edit.set(uri, [TextEdit.setEndOfLine(EndOfLine.LF)]);
    await workspace.applyEdit(edit);
    if (document.encoding === "utf8") return;

    if (document.isUntitled) {
      await workspace.openTextDocument(uri, { encoding: "utf8" });
    } else if (document.isDirty) {
      this.pending.add(keyOf(uri));
      await document.save();
    } else {
      await this.convert(document);
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** A document that is edited meanwhile cannot be read again, and waits for another save. */
  private async convert(document: TextDocument): Promise<void> {
    const isSaved = (): boolean => !document.isDirty;
    if (isSaved()) await rewrite(document);
    if (isSaved()) await workspace.openTextDocument(document.uri, { encoding: "utf8" });
    if (isSaved()) this.pending.delete(keyOf(document.uri));
  }
}
