// Gives the language Maze to the files that the server knows as tests, such as 1.in.
import { Disposable, languages, Uri, window, workspace, type TextDocument } from "vscode";
import { exists, folderOf, identifierOf, isServed, LANGUAGE, nameOf } from "./documents";
import { reasonOf } from "./messages";
import { CONFIG_NAME, isInput } from "./protocol";
import type { Server } from "./server";

/** Without a maze.toml, the server is started only for a plain text file with such a name. */
const USUAL_TEST_NAME = /\.in$|^input.*\.txt$/i;

async function hasConfigAbove(uri: Uri): Promise<boolean> {
  const folder = folderOf(uri);
  if (folder.path === uri.path) return false;
  return (await exists(Uri.joinPath(folder, CONFIG_NAME))) || hasConfigAbove(folder);
}

export class Inputs {
  /** The language that each matched file had before. One that the user then picks is left alone. */
  private readonly formerLanguages = new WeakMap<TextDocument, string>();
  /** Reviews run in turn, so that an old answer never undoes a newer one. */
  private lastReview = Promise.resolve();
  private readonly subscriptions: Disposable;

  constructor(private readonly server: Server) {
    const configs = workspace.createFileSystemWatcher(`**/${CONFIG_NAME}`);
    const reviewAll = (): void => {
      for (const document of workspace.textDocuments) void this.review(document);
    };
    this.subscriptions = Disposable.from(
      configs,
      configs.onDidCreate(reviewAll),
      configs.onDidChange(reviewAll),
      configs.onDidDelete(reviewAll),
      workspace.onDidOpenTextDocument((document) => this.review(document)),
      // A saved grid can make a file a test, and the watcher misses files outside the workspace.
      workspace.onDidSaveTextDocument((document) => {
        if (nameOf(document.uri) === CONFIG_NAME) reviewAll();
        else void this.review(document);
      }),
      window.onDidChangeActiveTextEditor((editor) => editor && this.review(editor.document)),
    );
    reviewAll();
    void this.startIfWorkspaceHasTests();
  }

  /** Opens a file without a tab, and resolves once it has its language. */
  async open(uri: Uri): Promise<TextDocument> {
    const document = await workspace.openTextDocument(uri);
    await this.review(document);
    return document;
  }

  review(document: TextDocument): Promise<void> {
    this.lastReview = this.lastReview
      .then(() => this.setLanguage(document))
      .catch((error: unknown) => {
        this.server.log.warn(`Cannot tell if ${document.fileName} is a test: ${reasonOf(error)}`);
      });
    return this.lastReview;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** Files that are not open get diagnostics too. */
  private async startIfWorkspaceHasTests(): Promise<void> {
    const found = await workspace.findFiles(`**/{*.maze,${CONFIG_NAME}}`, undefined, 1);
    if (found.length > 0) await this.server.start();
  }

  private async setLanguage(document: TextDocument): Promise<void> {
    if (document.isClosed) return;
    const formerLanguage = this.formerLanguages.get(document);
    if (formerLanguage !== undefined) {
      if ((await this.isInput(document.uri, formerLanguage)) !== false) return;
      this.formerLanguages.delete(document);
      if (isServed(document)) await languages.setTextDocumentLanguage(document, formerLanguage);
    } else if (isServed(document)) {
      await this.server.start();
    } else if (
      !document.fileName.endsWith(".maze") &&
      (await this.isInput(document.uri, document.languageId))
    ) {
      this.formerLanguages.set(document, document.languageId);
      await languages.setTextDocumentLanguage(document, LANGUAGE);
    }
  }

  /** Nothing if there is no server to ask. */
  private async isInput(uri: Uri, language: string): Promise<boolean | undefined> {
    if (uri.scheme !== "file") return false;
    const looksLikeTest = language === "plaintext" && USUAL_TEST_NAME.test(nameOf(uri));
    if (!looksLikeTest && !(await hasConfigAbove(uri))) return false;
    const client = await this.server.start();
    return client?.sendRequest(isInput, { textDocument: identifierOf(uri) });
  }
}
