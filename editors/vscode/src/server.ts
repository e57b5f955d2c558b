// The language server's life: starting, restarting and settings.
import {
  commands,
  EndOfLine,
  EventEmitter,
  TextEdit,
  window,
  workspace,
  type TextDocument,
} from "vscode";
import {
  DidChangeConfigurationNotification,
  LanguageClient,
  MessageType,
  RevealOutputChannelOn,
  ShowMessageNotification,
  ShowMessageRequest,
  State,
} from "vscode-languageclient/node";
import { findBinary } from "./binary";
import { USE_LF_AND_UTF8 } from "./encoding";
import { linkToHover } from "./hints";
import { notify, reasonOf, showError } from "./messages";
import * as protocol from "./protocol";

const SCHEMES = ["file", "untitled"];

export function isServed(document: TextDocument): boolean {
  return document.languageId === "maze" && SCHEMES.includes(document.uri.scheme);
}

function settings(): protocol.Settings {
  const section = workspace.getConfiguration("maze");
  return {
    hints: { verdict: section.get("hints.verdict", true), path: section.get("hints.path", true) },
    lens: section.get("lens", true),
    budgetMs: section.get("budgetMs", 2000),
  };
}

export class Server {
  readonly log = window.createOutputChannel("Maze", { log: true });
  private readonly statuses = new EventEmitter<protocol.Status>();
  private readonly stops = new EventEmitter<void>();
  readonly onStatus = this.statuses.event;
  readonly onStop = this.stops.event;

  private current: LanguageClient | undefined;
  /** Restarts wait for one another, so that there is never a second server. */
  private lastRestart = Promise.resolve();

  constructor(private readonly extensionPath: string) {}

  /** The client, while its server runs. */
  get client(): LanguageClient | undefined {
    return this.current?.isRunning() ? this.current : undefined;
  }

  /** The client, for something that the user asked for. */
  async require(): Promise<LanguageClient> {
    await this.lastRestart;
    if (this.client) return this.client;
    throw new Error('maze-lsp is not running. "Maze: Restart Server" starts it, or says why not.');
  }

  restart(): Promise<void> {
    this.lastRestart = this.lastRestart.then(async () => {
      await this.stop();
      try {
        this.current = this.createClient(await findBinary(this.extensionPath));
        await this.current.start();
      } catch (error) {
        void this.reportFailure(reasonOf(error));
      }
    });
    return this.lastRestart;
  }

  async stop(): Promise<void> {
    const client = this.current;
    this.current = undefined;
    await client?.dispose().catch((error: unknown) => {
      this.log.warn(`The server did not stop cleanly: ${reasonOf(error)}`);
    });
  }

  async sendSettings(): Promise<void> {
    await this.lastRestart;
    await this.client?.sendNotification(DidChangeConfigurationNotification.type, {
      settings: { maze: settings() },
    });
  }

  private createClient(binary: string): LanguageClient {
    this.log.info(`Starting ${binary}`);
    const client = new LanguageClient(
      "maze",
      "maze-lsp",
      { command: binary, args: ["--stdio"] },
      {
        documentSelector: SCHEMES.map((scheme) => ({ language: "maze", scheme })),
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationOptions: () => ({
          settings: settings(),
          statusNotifications: true,
          clientCommands: [USE_LF_AND_UTF8],
          trusted: workspace.isTrusted,
        }),
        middleware: {
          // A refusal is written for the user, and would otherwise go only to the log.
          executeCommand: (command, args: unknown[]): Promise<unknown> =>
            client
              .sendRequest("workspace/executeCommand", { command, arguments: args })
              .catch(showError),
          // VS Code ignores an edit of a line end.
          provideDocumentFormattingEdits: async (document, options, token, next) => {
            const edits = (await next(document, options, token)) ?? [];
            const useLf =
              document.eol === EndOfLine.LF ? [] : [TextEdit.setEndOfLine(EndOfLine.LF)];
            return [...edits, ...useLf];
          },
          provideInlayHints: async (document, range, token, next) => {
            const hints = await next(document, range, token);
            for (const hint of hints ?? []) linkToHover(hint, document);
            return hints;
          },
        },
      },
    );
    client.onNotification(protocol.status, (status) => {
      this.statuses.fire(status);
    });
    client.onNotification(ShowMessageNotification.type, ({ type, message }) => {
      void notify(type, message);
    });
    client.onRequest(
      ShowMessageRequest.type,
      async ({ type, message, actions }) => (await notify(type, message, actions)) ?? null,
    );
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Stopped) this.stops.fire();
    });
    return client;
  }

  private async reportFailure(reason: string): Promise<void> {
    this.log.error(reason);
    if (await notify(MessageType.Error, reason, [{ title: "Open Settings" }])) {
      await commands.executeCommand("workbench.action.openSettings", "maze.serverPath");
    }
  }
}
