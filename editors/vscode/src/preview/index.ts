// Opens the page beside a file of cases, keeps it on the cursor, and closes it with its file.
import {
  Disposable,
  Position,
  TabInputText,
  TabInputTextDiff,
  Uri,
  ViewColumn,
  window,
  workspace,
  type Tab,
  type TextEditor,
  type WebviewPanel,
} from "vscode";
import { activeMazeEditor, isSameUri, isServed } from "../documents";
import type { Server } from "../server";
import { LivePanel } from "./livePanel";
import type { Cursor, PanelState } from "./requests";
import { savePicture } from "./save";

const VIEW_TYPE = "maze.picture";
/** When one file takes another's tab, VS Code reports the closing a moment before the opening. */
const TAB_CHANGE_MS = 300;

function cursorOf({ document, selection }: TextEditor): Cursor {
  return { document, position: selection.active };
}

function fileIn({ input }: Tab): Uri | undefined {
  if (input instanceof TabInputTextDiff) return input.modified;
  return input instanceof TabInputText ? input.uri : undefined;
}

function hasTab(file: Uri | string): boolean {
  const files = window.tabGroups.all.flatMap((group) => group.tabs).map(fileIn);
  return files.some((open) => open && isSameUri(open, file));
}

export class Preview {
  private panel: LivePanel | undefined;
  private readonly subscriptions: Disposable;

  constructor(private readonly server: Server) {
    this.subscriptions = Disposable.from(
      window.onDidChangeActiveTextEditor((editor) => {
        if (editor) this.follow(editor);
      }),
      window.onDidChangeTextEditorSelection(({ textEditor }) => {
        const isShown = textEditor.document === this.panel?.cursor.document;
        const active = window.activeTextEditor;
        if (active ? textEditor === active : isShown) this.follow(textEditor);
      }),
      window.tabGroups.onDidChangeTabs(({ closed }) => {
        if (closed.length > 0) setTimeout(this.closeWithFile.bind(this), TAB_CHANGE_MS);
      }),
      window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: (panel, state?: PanelState) => this.restore(panel, state),
      }),
    );
  }

  show(editor: TextEditor): void {
    this.open(cursorOf(editor));
  }

  /** Saves the case at the cursor, or the one in the panel if that has the focus. */
  async savePicture(): Promise<void> {
    const cursor = this.panel?.isActive ? this.panel.cursor : cursorOf(activeMazeEditor());
    await savePicture(this.server, cursor, (svg) => this.open(cursor).makePng(svg));
  }

  /** The panel is left open, so that VS Code can bring it back after a reload. */
  dispose(): void {
    this.subscriptions.dispose();
  }

  private open(cursor: Cursor): LivePanel {
    if (this.panel) {
      this.panel.reveal();
      this.panel.follow(cursor);
      return this.panel;
    }
    const place = { viewColumn: ViewColumn.Beside, preserveFocus: true };
    return this.adopt(window.createWebviewPanel(VIEW_TYPE, "Maze", place), cursor);
  }

  private adopt(webviewPanel: WebviewPanel, cursor: Cursor): LivePanel {
    webviewPanel.onDidDispose(() => (this.panel = undefined));
    this.panel = new LivePanel(this.server, webviewPanel, cursor);
    return this.panel;
  }

  private async restore(webviewPanel: WebviewPanel, state: PanelState | undefined): Promise<void> {
    const isWanted = state && hasTab(state.uri);
    const opening = isWanted ? workspace.openTextDocument(Uri.parse(state.uri)) : undefined;
    const document = await opening?.then(undefined, () => undefined);
    if (!document || this.panel) {
      webviewPanel.dispose();
      return;
    }
    const editor = window.visibleTextEditors.find((visible) => visible.document === document);
    this.adopt(webviewPanel, {
      document,
      position: editor?.selection.active ?? new Position(0, 0),
    });
  }

  private follow(editor: TextEditor): void {
    if (isServed(editor.document)) this.panel?.follow(cursorOf(editor));
  }

  private closeWithFile(): void {
    if (this.panel && !hasTab(this.panel.cursor.document.uri)) this.panel.close();
  }
}
