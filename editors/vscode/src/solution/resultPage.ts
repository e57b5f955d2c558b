// The page beside the source that shows the last test's result.
import { ViewColumn, window, type WebviewPanel } from "vscode";

export interface Button {
  title: string;
  command: string;
  argument?: unknown;
}

export interface PageContent {
  /** Sets the colour of the first line. */
  tone: "passed" | "caution" | "failed" | "neutral";
  /** Its first line is the heading. */
  text: string;
  buttons: Button[];
}

const STYLE = `
  body { max-width: 46em; padding: 0 16px 16px; line-height: 1.4;
    font-size: var(--vscode-editor-font-size); }
  body, h1, p { color: var(--vscode-editor-foreground); overflow-wrap: break-word; }
  h1 { margin: 14px 0 10px; padding-left: 10px; border-left: 4px solid var(--tone); font-size: 1.2em; }
  .passed { --tone: var(--vscode-testing-iconPassed); }
  .caution { --tone: var(--vscode-editorWarning-foreground); }
  .failed { --tone: var(--vscode-testing-iconFailed); }
  .neutral { --tone: var(--vscode-descriptionForeground); }
  p { margin: 10px 0 6px; }
  pre { margin: 0; padding: 6px 10px; overflow-x: auto; border-radius: 4px;
    font: 1.05em/1.17 var(--vscode-editor-font-family); font-variant-ligatures: none;
    background: var(--vscode-textCodeBlock-background); }
  nav { display: flex; flex-wrap: wrap; gap: 6px; }
  nav a, nav a:hover { padding: 3px 10px; border-radius: 4px; text-decoration: none; font-size: 0.92em;
    color: var(--vscode-button-foreground); background: var(--vscode-button-background); }
  nav a:hover { background: var(--vscode-button-hoverBackground); }`;

/** Lines that start with two spaces need a fixed-width font. Any other line is a paragraph. */
const BLOCK = /(?<fixed>(?:^ {2}.*\n?)+)|^.+/gm;

function escapeHtml(text: string): string {
  return text.replaceAll(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function bodyAsHtml(text: string): string {
  const blocks = [...text.matchAll(BLOCK)].map(({ 0: block, groups }) =>
    groups?.fixed
      ? `<pre>${escapeHtml(block.replaceAll(/^ {2}/gm, ""))}</pre>`
      : `<p>${escapeHtml(block)}</p>`,
  );
  return blocks.join("");
}

function link({ title, command, argument }: Button): string {
  const query = encodeURIComponent(JSON.stringify(argument === undefined ? [] : [argument]));
  return `<a role="button" href="command:${command}?${query}">${escapeHtml(title)}</a>`;
}

/** No script can run in it. */
function html({ tone, text, buttons }: PageContent): string {
  const [heading = "", ...lines] = text.split("\n");
  return `<!DOCTYPE html>
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
    <style>${STYLE}</style>
    <h1 class="${tone}">${escapeHtml(heading)}</h1>
    <nav>${buttons.map(link).join("")}</nav>
    ${bodyAsHtml(lines.join("\n"))}`;
}

/** A column beside the active editor. It adds no third column to a small screen. */
export function otherColumn(): ViewColumn {
  const active = window.activeTextEditor?.viewColumn ?? ViewColumn.One;
  return active === ViewColumn.One ? ViewColumn.Two : ViewColumn.One;
}

export class ResultPage {
  private panel: WebviewPanel | undefined;

  /** `commands` are those that its buttons may run. */
  constructor(private readonly commands: string[]) {}

  get column(): ViewColumn | undefined {
    return this.panel?.viewColumn;
  }

  /** Brings the page into view. The cursor stays where it is. */
  reveal(): void {
    if (this.panel) {
      const wouldHideEditor = this.column === window.activeTextEditor?.viewColumn;
      if (!this.panel.visible) this.panel.reveal(wouldHideEditor ? otherColumn() : undefined, true);
      return;
    }
    const place = { viewColumn: otherColumn(), preserveFocus: true };
    const options = { enableCommandUris: this.commands, localResourceRoots: [] };
    this.panel = window.createWebviewPanel("maze.result", "Test Result", place, options);
    this.panel.onDidDispose(() => (this.panel = undefined));
  }

  /** Does nothing if the user has closed the page. */
  update(content: PageContent): void {
    if (this.panel) this.panel.webview.html = html(content);
  }

  dispose(): void {
    this.panel?.dispose();
  }
}
