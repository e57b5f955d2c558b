// Runs the user's solution on the open file, then on generated cases.
import { randomUUID } from "node:crypto";
import { commands, ProgressLocation, window, workspace, type TextDocument } from "vscode";
import {
  MessageType,
  WorkDoneProgress,
  type LanguageClient,
  type TextDocumentIdentifier,
} from "vscode-languageclient/node";
import { notify, plain } from "./messages";
import * as protocol from "./protocol";

const LONGEST_INPUT = 200;

/** The command in maze.toml. Without one, the user is asked, and may decline. */
async function commandFor(
  client: LanguageClient,
  textDocument: TextDocumentIdentifier,
): Promise<string[] | null> {
  const { command } = await client.sendRequest(protocol.solution, { textDocument });
  if (command) return command;
  const commandLine = await window.showInputBox({
    title: "Command That Runs Your Solution",
    prompt: "It is saved in maze.toml and run from that folder, without a shell.",
    placeHolder: "./a.out   or   python3 solution.py",
    ignoreFocusOut: true,
  });
  if (!commandLine?.trim()) return null;
  return (await client.sendRequest(protocol.saveSolution, { textDocument, commandLine })).command;
}

/** Resolves to nothing if the user cancels. */
function runWithProgress(
  client: LanguageClient,
  textDocument: TextDocumentIdentifier,
  command: string[],
): Thenable<protocol.Run | undefined> {
  const title = plain(`Testing ${command.join(" ")}`);
  const options = { title, location: ProgressLocation.Notification, cancellable: true };
  return window.withProgress(options, async (progress, cancellation) => {
    const workDoneToken = randomUUID();
    let shown = 0;
    const listener = client.onProgress(WorkDoneProgress.type, workDoneToken, (report) => {
      if (report.kind === "end") return;
      const increment = Math.max((report.percentage ?? 0) - shown, 0);
      shown += increment;
      progress.report({ message: plain(report.message ?? ""), ...(shown > 0 && { increment }) });
    });
    try {
      const params = { textDocument, command, workDoneToken };
      return await client.sendRequest(protocol.runSolution, params, cancellation);
    } catch (error) {
      if (cancellation.isCancellationRequested) return undefined;
      throw error;
    } finally {
      listener.dispose();
    }
  });
}

/** A notification has no line breaks, and room for only a small input. */
function withInput(message: string, cases: string): string {
  const input = cases.trim().replaceAll("\n", " / ");
  return input.length <= LONGEST_INPUT ? `${message} The input: ${input}` : message;
}

async function report(
  uri: string,
  { outcome, message, counterExample }: protocol.Run,
): Promise<void> {
  if (outcome === "passed") {
    await notify(MessageType.Info, message);
  } else if (!counterExample) {
    if (await notify(MessageType.Warning, message, [{ title: "Show Problems" }])) {
      await commands.executeCommand("workbench.actions.view.problems");
    }
  } else {
    const text = withInput(message, counterExample);
    if (await notify(MessageType.Warning, text, [{ title: "Add to This File" }])) {
      await commands.executeCommand("maze-lsp.addCases", uri, counterExample);
    }
  }
}

async function explainTrust(): Promise<void> {
  const text = "Your solution is run only in a trusted workspace.";
  if (await notify(MessageType.Warning, text, [{ title: "Manage Trust" }])) {
    await commands.executeCommand("workbench.trust.manage");
  }
}

export async function runSolution(client: LanguageClient, document: TextDocument): Promise<void> {
  if (!workspace.isTrusted) return explainTrust();
  if (document.isUntitled) {
    throw new Error(
      "Save this file first: the solution's command is kept beside it, in maze.toml.",
    );
  }
  const textDocument = { uri: document.uri.toString() };
  const command = await commandFor(client, textDocument);
  const run = command && (await runWithProgress(client, textDocument, command));
  if (run) await report(textDocument.uri, run);
}
