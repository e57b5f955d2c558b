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
  const missed = audit.mistakes.filter(({ status, slow }) => status !== "caught" && !slow);
  if (missed.length === 0) {
    void notify(MessageType.Info, `${audit.summary} ${audit.notes}`);
    return;
  }

  const items = missed.map(({ name, summary, status }) => ({
    name,
    label: summary,
    detail:
      status === "undecided" ? `${name} (not fully checked, so it may be rejected already)` : name,
    picked: true,
  }));
  const notesRow = { name: "", label: audit.notes, kind: QuickPickItemKind.Separator };
  const picked = await window.showQuickPick([notesRow, ...items], {
    title: audit.title,
    placeHolder: `${audit.summary} OK adds cases that reject the selected ones.`,
    canPickMany: true,
    matchOnDetail: true,
  });
  if (!picked?.length) return;
  const names = picked.map(({ name }) => name);
  await withSpinner("Finding cases", () => server.execute("maze-lsp.catchMistakes", uri, names));
}
