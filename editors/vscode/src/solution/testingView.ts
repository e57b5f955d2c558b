// Each tested solution as a test in VS Code's Testing view, where its result stays on screen.
import {
  commands,
  MarkdownString,
  TestMessage,
  TestRunProfileKind,
  TestRunRequest,
  tests,
  workspace,
  type CancellationToken,
  type TestItem,
  type TestRun,
  type TestRunProfile,
  type Uri,
} from "vscode";
import type * as protocol from "../protocol";

/** In a fixed-width font, for the drawing. The fence is longer than any that a program printed. */
function asTestMessage(text: string): TestMessage {
  const backticks = text.match(/`+/g) ?? [];
  const fence = "`".repeat(Math.max(2, ...backticks.map((run) => run.length)) + 1);
  return new TestMessage(new MarkdownString(`${fence}text\n${text}\n${fence}`));
}

/** VS Code does not reliably open them for a run that it did not start. The cursor stays put. */
function openResults(): void {
  const when = workspace.getConfiguration("testing").get("automaticallyOpenTestResults");
  if (when === "neverOpen") return;
  void commands.executeCommand("workbench.panel.testResults.view.focus", { preserveFocus: true });
}

/** One run of one solution. */
export class SolutionRun {
  readonly token: CancellationToken;

  constructor(
    private readonly run: TestRun,
    private readonly item: TestItem,
  ) {
    this.token = run.token;
    item.description = undefined;
    run.started(item);
  }

  showResult({ outcome, summary, message }: protocol.StressResult): void {
    this.item.description = summary;
    this.print(message);
    const testMessage = asTestMessage(message);
    if (outcome === "passed") this.run.passed(this.item);
    else if (outcome === "build-failed") this.run.errored(this.item, testMessage);
    else this.run.failed(this.item, testMessage);
  }

  showError(reason: string): void {
    this.print(reason);
    this.run.errored(this.item, asTestMessage(reason));
  }

  end(): void {
    this.run.end();
  }

  /** The output is a terminal's, which needs CRLF. */
  private print(text: string): void {
    this.run.appendOutput(text.trimEnd().replaceAll("\n", "\r\n"));
    openResults();
  }
}

export class TestingView {
  private readonly controller = tests.createTestController("maze", "Maze");
  private readonly profile: TestRunProfile;

  /** `runAgain` gets the id of each solution that the user runs from the view. */
  constructor(runAgain: (id: string) => Promise<void>) {
    const runAll = async (request: TestRunRequest, token: CancellationToken): Promise<void> => {
      const items = request.include ?? [...this.controller.items].map(([, item]) => item);
      for (const item of items) {
        if (token.isCancellationRequested) return;
        if (!request.exclude?.includes(item)) await runAgain(item.id);
      }
    };
    this.profile = this.controller.createRunProfile("Test", TestRunProfileKind.Run, runAll, true);
  }

  begin(id: string, label: string, source: Uri | undefined): SolutionRun {
    const item = this.controller.items.get(id) ?? this.controller.createTestItem(id, label, source);
    this.controller.items.add(item);
    const request = new TestRunRequest([item], undefined, this.profile);
    return new SolutionRun(this.controller.createTestRun(request, label, false), item);
  }

  dispose(): void {
    this.controller.dispose();
  }
}
