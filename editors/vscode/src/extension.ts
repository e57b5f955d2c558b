import { commands, window, workspace, type ExtensionContext, type TextDocument } from "vscode";
import { USE_LF_AND_UTF8, useLfAndUtf8 } from "./encoding";
import { showError } from "./messages";
import { Overlay } from "./overlay";
import { isServed, Server } from "./server";
import { runSolution } from "./solution";
import { createStatusBar } from "./statusBar";

let running: Server | undefined;

function activeMaze(): TextDocument {
  const document = window.activeTextEditor?.document;
  if (document && isServed(document)) return document;
  throw new Error("Open a .maze file first.");
}

function registerCommands(context: ExtensionContext, server: Server, overlay: Overlay): void {
  const onActiveMaze = (serverCommand: string) => async (): Promise<void> => {
    await server.require();
    await commands.executeCommand(serverCommand, activeMaze().uri.toString());
  };
  const actions: Record<string, (argument: string) => void | Promise<void>> = {
    "maze.runSolution": async () => runSolution(await server.require(), activeMaze()),
    // Quick Fix leaves out the actions on the whole file, and few people know where they are.
    "maze.addCases": async () => {
      await commands.executeCommand("editor.action.sourceAction");
    },
    "maze.showAudit": onActiveMaze("maze-lsp.showAudit"),
    "maze.writeAnswers": onActiveMaze("maze-lsp.writeAnswers"),
    "maze.toggleOverlay": overlay.toggle.bind(overlay),
    "maze.restart": () => server.restart(),
    "maze.showLog": () => {
      server.log.show();
    },
    [USE_LF_AND_UTF8]: useLfAndUtf8,
  };
  for (const [name, action] of Object.entries(actions)) {
    const guarded = (argument: string): Promise<void> =>
      Promise.resolve(argument).then(action).catch(showError);
    context.subscriptions.push(commands.registerCommand(name, guarded));
  }
}

export async function activate(context: ExtensionContext): Promise<void> {
  const server = new Server(context.extensionPath);
  running = server;
  const overlay = new Overlay(server);
  registerCommands(context, server, overlay);
  context.subscriptions.push(
    server.log,
    overlay,
    createStatusBar(server),
    // The server learns of trust only as it starts.
    workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("maze.serverPath")) await server.restart();
      else if (change.affectsConfiguration("maze")) await server.sendSettings();
    }),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
