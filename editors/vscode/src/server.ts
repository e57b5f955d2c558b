// Starting, restarting and configuring the language server.
import { commands, EventEmitter, window, workspace, type Uri } from "vscode";
import {
  CancellationToken,
  DidChangeConfigurationNotification,
  ExecuteCommandRequest,
  LanguageClient,
  MessageType,
  RevealOutputChannelOn,
  ShowMessageNotification,
  ShowMessageRequest,
  State,
  type Middleware,
} from "vscode-languageclient/node";
import { findBinary } from "./binary";
import { folderOf, keyOf, LANGUAGE, nameOf, SCHEMES } from "./documents";
import type { EncodingFixes } from "./encoding";
import { applyFormatting } from "./format";
import { forwardToLog, serverLogLevel } from "./log";
import { notify, offer, reasonOf, showError } from "./messages";
import { overlayMode } from "./overlayMode";
import { actionsKeepingCursor, applyEditKeepingCursor } from "./overwrite";
import * as protocol from "./protocol";

export const SELECTOR = SCHEMES.map((scheme) => ({ language: LANGUAGE, scheme }));
export const NO_SERVER = 'maze-lsp is not running. Run "Maze: Restart Server" to start it.';

function settings(): protocol.Settings {
  const section = workspace.getConfiguration("maze");
  return {
    hints: { verdict: section.get("hints.verdict", true), path: section.get("hints.path", true) },
    overlay: overlayMode(),
    lens: section.get("lens", true),
    budgetMs: section.get("budgetMs", 2000),
  };
}

/** The server is about to write one of them, and an unsaved one could then not be saved. */
async function saveSettingsAbove(file: string): Promise<void> {
  for (const document of workspace.textDocuments) {
    const folder = keyOf(folderOf(document.uri)).replace(/\/?$/, "/");
    const isAbove = nameOf(document.uri) === protocol.CONFIG_NAME && keyOf(file).startsWith(folder);
    if (isAbove && document.isDirty) await document.save();
  }
}

export class Server {
  readonly log = window.createOutputChannel("Maze", { log: true });
  private readonly statuses = new EventEmitter<protocol.Status>();
  private readonly starts = new EventEmitter<void>();
  private readonly outdatedResults = new EventEmitter<void>();
  private readonly stops = new EventEmitter<void>();
  private readonly settingsSent = new EventEmitter<void>();
  readonly onStatus = this.statuses.event;
  readonly onStart = this.starts.event;
  readonly onResultOutdated = this.outdatedResults.event;
  readonly onStop = this.stops.event;
  readonly onSettingsSent = this.settingsSent.event;

  private current: LanguageClient | undefined;
  /** Restarts wait for one another, so that there is never a second server. Unset until one is needed. */
  private lastRestart: Promise<void> | undefined;

  constructor(
    private readonly extensionPath: string,
    private readonly encodingFixes: EncodingFixes,
  ) {}

  /** The client, while its server runs. */
  get client(): LanguageClient | undefined {
    return this.current?.isRunning() ? this.current : undefined;
  }

  /** Starts the server if that was never tried. A failure is reported once, not at every call. */
  async start(): Promise<LanguageClient | undefined> {
    await (this.lastRestart ?? this.restart());
    return this.client;
  }

  /** The client, for something that the user asked for. */
  async require(): Promise<LanguageClient> {
    const client = await this.start();
    if (client) return client;
    throw new Error(NO_SERVER);
  }

  /** Runs one of the server's commands on an open document. A refusal is thrown. */
  async execute(command: string, uri: Uri, ...rest: unknown[]): Promise<void> {
    const client = await this.require();
    const params = { command, arguments: [uri.toString(), ...rest] };
    await client.sendRequest(ExecuteCommandRequest.type, params);
  }

  restart(): Promise<void> {
    this.lastRestart = Promise.resolve(this.lastRestart).then(async () => {
      await this.stop();
      try {
        this.current = this.createClient(await findBinary(this.extensionPath));
        await this.current.start();
        this.starts.fire();
      } catch (error) {
        this.reportFailure(reasonOf(error));
      }
    });
    return this.lastRestart;
  }

  async restartIfStarted(): Promise<void> {
    if (this.lastRestart) await this.restart();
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
    this.settingsSent.fire();
  }

  private createClient(binary: string): LanguageClient {
    this.log.info(`Starting ${binary}`);
    const env = { ...process.env, MAZE_LOG: serverLogLevel(this.log) };
    const client = new LanguageClient(
      "maze",
      "maze-lsp",
      { command: binary, args: ["--stdio"], options: { env } },
      {
        documentSelector: SELECTOR,
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        stdioOptions: { stdout: forwardToLog, stderr: forwardToLog },
        initializationOptions: () => ({
          settings: settings(),
          statusNotifications: true,
          clientCommands: [protocol.USE_LF_AND_UTF8, protocol.SHOW_AUDIT],
          trusted: workspace.isTrusted,
        }),
        middleware: this.middleware(),
      },
    );
    client.onNotification(protocol.status, (status) => {
      this.statuses.fire(status);
    });
    client.onNotification(protocol.resultOutdated, () => {
      this.outdatedResults.fire();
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

  private middleware(): Middleware {
    return {
      // A refusal is written for the user, and would otherwise go only to the log.
      executeCommand: async (command, args: unknown[]) => {
        if (command === protocol.RAISE_LIMITS) await saveSettingsAbove(String(args[0]));
        const params = { command, arguments: args };
        await this.client?.sendRequest(ExecuteCommandRequest.type, params).catch(showError);
      },
      provideDocumentFormattingEdits: async (document, options, _token, next) => {
        const { version } = document;
        const edits = (await next(document, options, CancellationToken.None)) ?? [];
        if (document.version !== version) return [];
        const { diagnostics } = this.client ?? {};
        return applyFormatting(
          document,
          await this.encodingFixes.completeFormatting(document, edits, diagnostics),
        );
      },
      handleDiagnostics: (uri, diagnostics, next) => {
        next(uri, this.encodingFixes.withoutFixed(uri, diagnostics));
      },
      provideCodeActions: actionsKeepingCursor,
      workspace: { handleApplyEdit: applyEditKeepingCursor },
      // hints.ts provides them instead.
      provideInlayHints: () => [],
    };
  }

  private reportFailure(reason: string): void {
    this.log.error(reason);
    offer(MessageType.Error, reason, "Open Settings", () =>
      commands.executeCommand("workbench.action.openSettings", "maze.serverPath"),
    );
  }
}
