// The audit as a list of missed mistakes, from which the user picks those to catch.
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
  const limits = audit.limits ?? "The cases reach every limit.";
  const missed = audit.mistakes.filter(({ status }) => status !== "caught");
  if (missed.length === 0) {
    void notify(MessageType.Info, `Every common wrong solution is rejected. ${limits}`);
    return;
  }

  const items = missed.map(({ name, summary, status }) => ({
    name,
    label: summary,
    detail: status === "undecided" ? `${name}, which may be rejected already` : name,
    picked: true,
  }));
  const limitsRow = { name: "", label: limits, kind: QuickPickItemKind.Separator };
  const picked = await window.showQuickPick([limitsRow, ...items], {
    title: audit.title,
    placeHolder: "These wrong solutions pass. OK adds cases that reject the selected ones.",
    canPickMany: true,
    matchOnDetail: true,
  });
  if (!picked?.length) return;
  const names = picked.map(({ name }) => name);
  await withSpinner("Finding cases", () => server.execute("maze-lsp.catchMistakes", uri, names));
}
