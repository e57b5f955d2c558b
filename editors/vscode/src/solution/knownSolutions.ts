// The sources that get the key and the button: those that were tested before, and those that the
// server recognizes as solutions to this problem.
import {
  commands,
  Disposable,
  Uri,
  window,
  workspace,
  type Memento,
  type TextDocument,
} from "vscode";
import { identifierOf, isServed, keyOf } from "../documents";
import { reasonOf } from "../messages";
import * as protocol from "../protocol";
import type { Server } from "../server";

const STORAGE_KEY = "testedSources";

/** A quick look, so that other projects do not start the server. The server then decides. */
function mayBeSolution(document: TextDocument): boolean {
  const text = document.getText();
  const hasWords =
    /tempter of the bone/i.test(text) || (/["']D["']/.test(text) && /yes/i.test(text));
  return hasWords || /1010|2110|tempter/i.test(document.uri.path.split("/").slice(-2).join("/"));
}

export class KnownSolutions {
  private readonly recognized = new Set<string>();
  private readonly subscriptions: Disposable;

  constructor(
    private readonly server: Server,
    private readonly storage: Memento,
  ) {
    const reviewVisible = (): void => {
      for (const { document } of window.visibleTextEditors) void this.review(document);
    };
    this.subscriptions = Disposable.from(
      window.onDidChangeVisibleTextEditors(reviewVisible),
      workspace.onDidSaveTextDocument(reviewVisible),
      server.onStart(reviewVisible),
    );
    reviewVisible();
    this.publish();
  }

  /** The URIs of the tested sources, newest first. */
  get tested(): string[] {
    return this.storage.get(STORAGE_KEY, []);
  }

  async rememberTested(source: string): Promise<void> {
    await this.storage.update(STORAGE_KEY, [...new Set([keyOf(source), ...this.tested])]);
    this.publish();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async review(document: TextDocument): Promise<void> {
    const { uri } = document;
    if (uri.scheme !== "file" || isServed(document)) return;
    if (!this.server.client && !mayBeSolution(document)) return;
    try {
      const client = await this.server.start();
      const params = { textDocument: identifierOf(uri) };
      if (await client?.sendRequest(protocol.isSolution, params)) this.recognized.add(keyOf(uri));
      else this.recognized.delete(keyOf(uri));
      this.publish();
    } catch (error) {
      this.server.log.warn(`Cannot tell if ${uri.fsPath} is a solution: ${reasonOf(error)}`);
    }
  }

  /** As `Uri` objects, because a remote window spells a file's URI differently. */
  private publish(): void {
    const uris = [...this.tested, ...this.recognized].map((uri) => Uri.parse(uri));
    void commands.executeCommand("setContext", "maze.solutions", uris);
  }
}
