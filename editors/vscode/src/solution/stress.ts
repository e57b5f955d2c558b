// One `maze/stress` request, with its progress and a way to cancel it.
import { randomUUID } from "node:crypto";
import {
  CancellationTokenSource,
  Disposable,
  ProgressLocation,
  window,
  type CancellationToken,
} from "vscode";
import { ResponseError, WorkDoneProgress, type LanguageClient } from "vscode-languageclient/node";
import { plain } from "../messages";
import * as protocol from "../protocol";

export function refusalOf(error: unknown): protocol.StressRefusal {
  const data: unknown = error instanceof ResponseError ? error.data : undefined;
  return data ?? {};
}

/** Resolves to nothing if it is cancelled, by `token` or from the notification. */
export function stress(
  client: LanguageClient,
  label: string,
  params: protocol.StressParams,
  token: CancellationToken,
): Thenable<protocol.StressResult | undefined> {
  const title = plain(`Testing ${label}`);
  const options = { title, location: ProgressLocation.Notification, cancellable: true };
  return window.withProgress(options, async (progress, cancelButton) => {
    const workDoneToken = randomUUID();
    const cancellation = new CancellationTokenSource();
    const cancel = (): void => {
      cancellation.cancel();
    };
    let percentShown = 0;
    const subscriptions = Disposable.from(
      cancellation,
      token.onCancellationRequested(cancel),
      cancelButton.onCancellationRequested(cancel),
      client.onProgress(WorkDoneProgress.type, workDoneToken, (report) => {
        if (report.kind === "end") return;
        const message = plain(report.message ?? "");
        const increment = Math.max((report.percentage ?? 0) - percentShown, 0);
        percentShown += increment;
        // Until it is given an increment, the bar shows only that work is going on.
        progress.report(percentShown > 0 ? { message, increment } : { message });
      }),
    );
    try {
      const request = { ...params, workDoneToken };
      return await client.sendRequest(protocol.stress, request, cancellation.token);
    } catch (error) {
      if (cancellation.token.isCancellationRequested) return undefined;
      throw error;
    } finally {
      subscriptions.dispose();
    }
  });
}
