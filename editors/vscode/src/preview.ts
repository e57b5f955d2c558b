// The case at the cursor as a picture beside the text.
import { Disposable, ViewColumn, window, type TextEditor, type WebviewPanel } from "vscode";
import { identifierOf, isSameUri, isServed, nameOf } from "./documents";
import * as protocol from "./protocol";
import type { Server } from "./server";

/** No script can run in it. The picture is an `img`, which runs none either. */
function page(body: string): string {
  return `<!DOCTYPE html>
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
    <style>
      body { display: grid; place-items: center; height: 100vh; margin: 0; }
      img { max-width: 94vw; max-height: 94vh; }
    </style>
    <body>${body}</body>`;
}

function image(picture: protocol.Svg): string {
  const data = Buffer.from(picture.svg).toString("base64");
  return `<img alt="Case ${picture.case}" src="data:image/svg+xml;base64,${data}">`;
}

export class Preview {
  private panel: WebviewPanel | undefined;
  /** The last editor on a maze. It is still followed while the focus is elsewhere. */
  private editor: TextEditor | undefined;
  /** One request is under way at a time, however fast the cursor moves. */
  private isFetching = false;
  private isOutdated = false;
  private readonly subscriptions: Disposable;

  constructor(private readonly server: Server) {
    this.subscriptions = Disposable.from(
      window.onDidChangeActiveTextEditor((editor) => {
        if (editor) this.follow(editor);
      }),
      window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if (textEditor === window.activeTextEditor) this.follow(textEditor);
      }),
      server.onStatus(({ uri }) => {
        if (this.editor && isSameUri(this.editor.document.uri, uri)) void this.refresh();
      }),
      server.onStop(() => this.refresh()),
    );
  }

  show(editor: TextEditor): void {
    if (this.panel) {
      this.panel.reveal(undefined, true);
    } else {
      const place = { viewColumn: ViewColumn.Beside, preserveFocus: true };
      this.panel = window.createWebviewPanel("maze.picture", "Maze", place, {
        localResourceRoots: [],
      });
      this.panel.onDidDispose(() => (this.panel = undefined));
    }
    this.follow(editor);
  }

  dispose(): void {
    this.subscriptions.dispose();
    this.panel?.dispose();
  }

  private follow(editor: TextEditor): void {
    if (!isServed(editor.document)) return;
    this.editor = editor;
    void this.refresh();
  }

  private async refresh(): Promise<void> {
    this.isOutdated = true;
    if (this.isFetching) return;
    this.isFetching = true;
    while (this.isOutdated && this.panel && this.editor) {
      this.isOutdated = false;
      await this.draw(this.editor);
    }
    this.isFetching = false;
  }

  private async draw({ document, selection }: TextEditor): Promise<void> {
    const { line, character } = selection.active;
    const params = { textDocument: identifierOf(document.uri), position: { line, character } };
    // A server that stops mid-request leaves nothing to draw, and its end is reported elsewhere.
    const picture = await this.server.client?.sendRequest(protocol.svg, params).catch(() => null);
    // After an edit, the status of the new text brings another request.
    if (!this.panel || (picture && picture.version !== document.version)) return;
    const name = nameOf(document.uri);
    this.panel.title = picture ? `Case ${picture.case} of ${name}` : name;
    this.panel.webview.html = page(picture ? image(picture) : "There is no case to draw.");
  }
}
