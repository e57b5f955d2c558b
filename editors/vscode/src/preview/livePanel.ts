// One open panel: it sends the page the case at the cursor, and carries out what the page asks for.
import {
  commands,
  Disposable,
  EventEmitter,
  Position,
  Selection,
  ViewColumn,
  window,
  type WebviewPanel,
} from "vscode";
import type * as lsp from "vscode-languageclient/node";
import { editorsOf, isSameUri, keyOf, nameOf } from "../documents";
import { reasonOf, showBriefly, showError } from "../messages";
import { NO_SERVER, type Server } from "../server";
import { Drawing } from "./drawing";
import * as requests from "./requests";
import type { CaseAtCursor, Cursor, FromPanel, ToPanel } from "./requests";

/** How often the case is asked for while the server is looking for more values of T. */
const LENGTHS_POLL_MS = 700;
const NO_CASE = "There is no case here yet. Start one with a line such as 4 4 6.";

/** Never runs `work` twice at once. Any calls during a run cause one more run. */
function oneAtATime(work: () => Promise<void>): () => void {
  let isRunning = false;
  let isWanted = false;
  const run = async () => {
    isRunning = true;
    while (isWanted) {
      isWanted = false;
      await work().catch(showError);
    }
    isRunning = false;
  };
  return () => {
    isWanted = true;
    if (!isRunning) void run();
  };
}

export class LivePanel {
  private readonly drawing = new Drawing();
  private readonly received = new EventEmitter<FromPanel | undefined>();
  private shown: CaseAtCursor | null = null;
  private isLoaded = false;
  private isClosed = false;
  /** Edits, undo and saving run in the order in which the page asked for them. */
  private lastAction = Promise.resolve();
  private gesturesDone = 0;
  private wantedMaze = "";
  private laterRefresh: NodeJS.Timeout | undefined;
  private readonly refresh = oneAtATime(() => this.sendCase());
  private readonly search = oneAtATime(() => this.sendSearch());

  constructor(
    private readonly server: Server,
    private readonly panel: WebviewPanel,
    public cursor: Cursor,
  ) {
    const subscriptions = Disposable.from(
      this.drawing,
      panel.webview.onDidReceiveMessage((message: FromPanel) => {
        this.receive(message);
      }),
      // VS Code unloads a hidden page, and loads it again when it is shown.
      panel.onDidChangeViewState(() => (this.isLoaded &&= panel.visible)),
      server.onStatus(({ uri }) => {
        if (isSameUri(this.cursor.document.uri, uri)) this.refresh();
      }),
      server.onStart(() => this.load()),
      server.onStop(this.refresh),
    );
    panel.onDidDispose(() => {
      this.isClosed = true;
      this.isLoaded = false;
      this.received.fire(undefined);
      subscriptions.dispose();
    });
    panel.webview.options = { enableScripts: true, localResourceRoots: [] };
    void this.load();
  }

  get isActive(): boolean {
    return this.panel.active;
  }

  reveal(): void {
    this.panel.reveal(undefined, true);
  }

  close(): void {
    this.panel.dispose();
  }

  follow(cursor: Cursor): void {
    this.cursor = cursor;
    this.refresh();
  }

  /** The extension has no canvas, so the page draws it. */
  async makePng(svg: string): Promise<Uint8Array> {
    if (!this.isLoaded) await this.nextMessage("ready");
    this.post({ type: "makePng", svg });
    const reply = await this.nextMessage("png");
    if (reply.type === "png" && reply.base64) return Buffer.from(reply.base64, "base64");
    throw new Error("The PNG could not be made. Save the picture as SVG instead.");
  }

  private nextMessage(type: FromPanel["type"]): Promise<FromPanel> {
    return new Promise((resolve, reject) => {
      const listener = this.received.event((message) => {
        if (message && message.type !== type) return;
        listener.dispose();
        if (message) resolve(message);
        else reject(new Error("The picture was closed before it was saved."));
      });
    });
  }

  /** The page comes from the server, so that it always matches what the server sends it. */
  private async load(): Promise<void> {
    const client = await this.server.start();
    const html = await client?.sendRequest(requests.panel).catch(showError);
    if (!this.isClosed) this.panel.webview.html = html ?? NO_SERVER;
  }

  private post(message: ToPanel): void {
    if (this.isLoaded) void this.panel.webview.postMessage(message);
  }

  private receive(message: FromPanel): void {
    switch (message.type) {
      case "ready":
        this.isLoaded = true;
        this.enqueue(() => (this.gesturesDone = 0));
        break;
      case "gesture":
        this.enqueue(async () => {
          const { place, gesture } = message;
          await this.drawing.apply(this.server, place, gesture).finally(() => this.gesturesDone++);
        });
        break;
      case "undo":
      case "redo":
        this.enqueue(() => this.runInText(message.type));
        break;
      case "saveFile":
        this.enqueue(() => this.cursor.document.save());
        break;
      case "savePicture":
        void commands.executeCommand("maze.savePicture");
        break;
      case "previousCase":
      case "nextCase":
        this.moveTo(message.type === "nextCase" ? this.shown?.next : this.shown?.previous);
        break;
      case "wantSearch":
        this.wantedMaze = message.maze;
        this.search();
        break;
    }
    this.received.fire(message);
  }

  private enqueue(action: () => unknown): void {
    this.lastAction = this.lastAction.then(action).then(this.refresh, (error: unknown) => {
      showBriefly(reasonOf(error));
      this.refresh();
    });
  }

  /** Undo and redo act on the editor that has the focus. */
  private async runInText(command: string): Promise<void> {
    const { document } = this.cursor;
    await window.showTextDocument(
      document,
      editorsOf(document.uri)[0]?.viewColumn ?? ViewColumn.One,
    );
    await commands.executeCommand(command);
    this.panel.reveal();
  }

  private moveTo(place: lsp.Position | null | undefined): void {
    if (!place) return;
    const position = new Position(place.line, place.character);
    for (const editor of editorsOf(this.cursor.document.uri)) {
      editor.selection = new Selection(position, position);
      editor.revealRange(editor.selection);
    }
    this.follow({ ...this.cursor, position });
  }

  private async sendCase(): Promise<void> {
    clearTimeout(this.laterRefresh);
    if (!this.isLoaded) return;
    const { cursor, gesturesDone } = this;
    const { document } = cursor;
    const { client } = this.server;
    // A server that stops during the request leaves nothing to show, and its end is reported elsewhere.
    const request = client?.sendRequest(requests.liveCase, requests.paramsOf(cursor));
    const live = (await request?.catch(() => null)) ?? null;
    // After an edit, the status of the new text brings another request.
    if (this.isClosed || (live && live.version !== document.version)) return;
    this.shown = live;
    this.panel.title = `Picture of ${nameOf(document.uri)}`;
    if (!live) {
      this.post({ type: "noCase", reason: this.server.client ? NO_CASE : NO_SERVER, gesturesDone });
      return;
    }
    const place = { uri: keyOf(document.uri), version: live.version, case: live.view.number };
    this.post({ type: "case", place, live, gesturesDone });
    if (live.isFindingLengths) this.laterRefresh = setTimeout(this.refresh, LENGTHS_POLL_MS);
  }

  private async sendSearch(): Promise<void> {
    const maze = this.wantedMaze;
    const search = await (await this.server.require()).sendRequest(requests.search, { maze });
    this.post({ type: "search", maze, search });
  }
}
