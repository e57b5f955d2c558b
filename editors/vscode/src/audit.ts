// The audit as a list of the wrong solutions that pass, from which the user picks those to reject.
import { ProgressLocation, QuickPickItemKind, window, type Uri } from "vscode";
import { MessageType } from "vscode-languageclient/node";
import { identifierOf } from "./documents";
import { notify } from "./messages";
import * as protocol from "./protocol";
import type { Server } from "./server";

function withSpinner<Result>(title: string, job: () => Promise<Result>): Thenable<Result> {
  return window.withProgress({ title, location: ProgressLocation.Window }, job);
}

export async function showAudit(server: Server, uri: Uri): Promise<void> {
  const client = await server.require();
  const audit = await withSpinner("Checking the cases", () =>
    client.sendRequest(protocol.audit, { textDocument: identifierOf(uri) }),
  );
  const passing = audit.mistakes.filter(({ status }) => status !== "caught");
  const missed = passing.filter(({ slow }) => !slow);
  const slow = passing.length - missed.length;
  const notes = [audit.limits ?? "The cases reach every limit."];
  if (slow > 0)
    notes.unshift(`Slow solutions that pass: ${slow}. "maze-lsp gen" makes tests for them.`);
  if (missed.length === 0) {
    const result = "The tests reject every common solution that gives wrong answers.";
    void notify(MessageType.Info, [result, ...notes].join(" "));
    return;
  }

  const items = missed.map(({ name, summary, status }) => ({
    name,
    label: summary,
    detail: status === "undecided" ? `${name}, which may be rejected already` : name,
    picked: true,
  }));
  const notesRow = { name: "", label: notes.join(" "), kind: QuickPickItemKind.Separator };
  const picked = await window.showQuickPick([notesRow, ...items], {
    title: audit.title,
    placeHolder: "These wrong solutions pass. OK adds cases that reject the selected ones.",
    canPickMany: true,
    matchOnDetail: true,
  });
  if (!picked?.length) return;
  const names = picked.map(({ name }) => name);
  await withSpinner("Finding cases", () => server.execute("maze-lsp.catchMistakes", uri, names));
}
