// The server's inlay hints, with a colour for each verdict and the case's hover on each hint.
import {
  Disposable,
  EventEmitter,
  InlayHint,
  languages,
  Position,
  type Range,
  window,
  workspace,
  type CancellationToken,
  type InlayHintsProvider,
  type TextDocument,
  type Uri,
} from "vscode";
import * as lsp from "vscode-languageclient/node";
import { editorsOf, identifierOf, toLspPosition, toLspRange } from "./documents";
import { HintColours } from "./hintColours";
import { hintData } from "./protocol";
import { SELECTOR, type Server } from "./server";

class CaseHint extends InlayHint {
  constructor(
    readonly uri: Uri,
    hint: lsp.InlayHint,
  ) {
    const { position, label } = hint;
    const text = typeof label === "string" ? label : label.map((part) => part.value).join("");
    super(
      new Position(position.line, position.character),
      hintData(hint).empty ? `${text} (Ctrl+Space)` : text,
    );
  }
}

export class Hints implements InlayHintsProvider<CaseHint> {
  private readonly changes = new EventEmitter<void>();
  readonly onDidChangeInlayHints = this.changes.event;
  private readonly colours = new HintColours();
  private readonly subscriptions: Disposable;

  constructor(private readonly server: Server) {
    const refresh = (): void => {
      this.changes.fire();
    };
    this.subscriptions = Disposable.from(
      this.colours,
      languages.registerInlayHintsProvider(SELECTOR, this),
      server.onStatus(refresh),
      server.onSettingsSent(refresh),
      server.onStop(refresh),
      // After these VS Code may never ask for hints again, and the colours would go stale.
      workspace.onDidCloseTextDocument(({ uri }) => {
        this.colours.clear(editorsOf(uri));
      }),
      workspace.onDidChangeConfiguration((change) => {
        if (!change.affectsConfiguration("editor.inlayHints")) return;
        this.colours.clear(window.visibleTextEditors);
        refresh();
      }),
    );
  }

  async provideInlayHints(
    document: TextDocument,
    range: Range,
    token: CancellationToken,
  ): Promise<CaseHint[]> {
    const { uri, version } = document;
    const hints = await this.fetch(uri, range, token);
    if (token.isCancellationRequested || document.version !== version) return [];
    this.colours.update(document, range, hints);
    return hints.map((hint) => new CaseHint(uri, hint));
  }

  /** VS Code asks when the mouse rests on a hint. */
  async resolveInlayHint(hint: CaseHint, token: CancellationToken): Promise<CaseHint> {
    const client = this.server.client;
    if (!client) return hint;
    const params = { textDocument: identifierOf(hint.uri), position: toLspPosition(hint.position) };
    const hover = await client.sendRequest(lsp.HoverRequest.type, params, token);
    const contents = client.protocol2CodeConverter.asHover(hover)?.contents[0];
    if (typeof contents === "string" || (contents && "appendText" in contents)) {
      hint.tooltip = contents;
    }
    return hint;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async fetch(uri: Uri, range: Range, token: CancellationToken): Promise<lsp.InlayHint[]> {
    const client = this.server.client;
    if (!client) return [];
    const params = { textDocument: identifierOf(uri), range: toLspRange(range) };
    // A request fails if it is cancelled or the server stops, and neither leaves anything to show.
    const hints = await client
      .sendRequest(lsp.InlayHintRequest.type, params, token)
      .catch(() => null);
    return hints ?? [];
  }
}
