// Puts the parts together, and names the commands.
import {
  commands,
  Uri,
  workspace,
  type Disposable,
  type ExtensionContext,
  type TextEditor,
} from "vscode";
import { showAudit } from "./audit";
import { addToTerminalPath } from "./binary";
import { moveToCursor, toggleWalls } from "./cells";
import { activeMazeEditor } from "./documents";
import { EncodingFixes } from "./encoding";
import { Hints } from "./hints";
import { Inputs } from "./inputs";
import { showLog } from "./log";
import { showError } from "./messages";
import { Overlay } from "./overlay";
import { overwrite, OVERWRITE, type Overwrite } from "./overwrite";
import { Pointer } from "./pointer";
import { Preview } from "./preview";
import { SHOW_AUDIT, USE_LF_AND_UTF8 } from "./protocol";
import { Server } from "./server";
import { KnownSolutions } from "./solution/knownSolutions";
import { BUTTON_COMMANDS } from "./solution/resultContent";
import { Tester } from "./solution/tester";
import { createStatusBar } from "./statusBar";

let running: Server | undefined;

/** A button in an editor's title gives its file as a Uri, and the server gives one as a string. */
function fileOf(argument: unknown): Uri | undefined {
  if (typeof argument === "string") return Uri.parse(argument);
  return argument instanceof Uri ? argument : undefined;
}

function fileOrActiveMaze(file: Uri | undefined): Uri {
  return file ?? activeMazeEditor().document.uri;
}

/** What `action` throws is shown to the user. */
function command(
  name: string,
  action: (file: Uri | undefined, argument: unknown) => unknown,
): Disposable {
  return commands.registerCommand(name, async (argument: unknown) => {
    try {
      await action(fileOf(argument), argument);
    } catch (error) {
      showError(error);
    }
  });
}

export function activate(context: ExtensionContext): void {
  const encodingFixes = new EncodingFixes();
  const server = new Server(context.extensionPath, encodingFixes);
  running = server;
  const inputs = new Inputs(server);
  const overlay = new Overlay(server);
  const pointer = new Pointer();
  // The right-click menu gives a command its file, and a key does not.
  const editorToDrawIn = (file: Uri | undefined): TextEditor => {
    const editor = activeMazeEditor();
    if (file) pointer.correctCursor(editor);
    return editor;
  };
  const preview = new Preview(server);
  const knownSolutions = new KnownSolutions(server, context.workspaceState);
  const tester = new Tester(server, inputs, knownSolutions);
  addToTerminalPath(context);

  context.subscriptions.push(
    server.log,
    encodingFixes,
    inputs,
    overlay,
    preview,
    knownSolutions,
    tester,
    new Hints(server),
    pointer,
    createStatusBar(server),
    // The server learns of trust only as it starts.
    workspace.onDidGrantWorkspaceTrust(() => server.restartIfStarted()),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("maze.serverPath")) await server.restartIfStarted();
      else if (change.affectsConfiguration("maze")) await server.sendSettings();
    }),

    command("maze.runSolution", (file) => tester.test(file)),
    command("maze.chooseSolution", () => tester.testAnother()),
    command(BUTTON_COMMANDS.add, () => tester.addCounterExample()),
    command(BUTTON_COMMANDS.testAgain, () => tester.testAgain()),
    command(BUTTON_COMMANDS.changeCommand, () => tester.changeCommand()),
    command(BUTTON_COMMANDS.goToMark, (_, index) => tester.goToMark(index)),
    // Quick Fix leaves out the actions on the whole file, and few people know where they are.
    command("maze.addCases", () => commands.executeCommand("editor.action.sourceAction")),
    command(SHOW_AUDIT, (file) => showAudit(server, fileOrActiveMaze(file))),
    command("maze.writeAnswers", (file) =>
      server.execute("maze-lsp.writeAnswers", fileOrActiveMaze(file)),
    ),
    command(USE_LF_AND_UTF8, (file) => encodingFixes.useLfAndUtf8(fileOrActiveMaze(file))),
    command("maze.toggleWalls", (file) => toggleWalls(server, editorToDrawIn(file))),
    command("maze.moveStart", (file) => moveToCursor(server, editorToDrawIn(file), "Start")),
    command("maze.moveDoor", (file) => moveToCursor(server, editorToDrawIn(file), "Door")),
    command(OVERWRITE, async (_, edit) => {
      if (await overwrite(edit as Overwrite)) return;
      throw new Error("The file has changed, or is read-only. Try again.");
    }),
    command("maze.showPicture", () => {
      preview.show(activeMazeEditor());
    }),
    command("maze.savePicture", () => preview.savePicture()),
    command("maze.toggleOverlay", () => overlay.toggle()),
    command("maze.restart", () => server.restart()),
    command("maze.showLog", () => showLog(server.log)),
  );
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
