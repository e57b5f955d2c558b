// The last tested solution in VS Code's Testing view.
import { randomUUID } from "node:crypto";
import {
  TestMessage,
  TestRunProfileKind,
  TestRunRequest,
  tests,
  Uri,
  type CancellationToken,
  type TestItem,
  type TestRun,
  type TestRunProfile,
} from "vscode";
import { reasonOf } from "../messages";
import type * as protocol from "../protocol";

/** Test Results cuts a long line off, or breaks it inside a word. Indented lines stay whole. */
function wrapped(text: string): string {
  return text.replaceAll(/^\S.{60,}/gm, (line) =>
    line.replaceAll(/(.{1,60})(?: |$)/g, "$1\n").trimEnd(),
  );
}

type Test = (token: CancellationToken) => Promise<protocol.StressResult | undefined>;

export class TestingView {
  private readonly controller = tests.createTestController("maze", "Maze");
  private readonly profile: TestRunProfile;

  constructor(testAgain: () => Promise<void>) {
    const kind = TestRunProfileKind.Run;
    this.profile = this.controller.createRunProfile("Test", kind, testAgain, true);
  }

  /** A skipped run takes the last result's place, also in the count at the top of the view. */
  showOutdated(choice: protocol.Choice): void {
    const { run, item } = this.begin(choice, "Not tested since the last change");
    run.skipped(item);
    run.end();
  }

  /** Runs `test` and shows how it ends. It resolves to nothing if it is cancelled. */
  async run(choice: protocol.Choice, test: Test): ReturnType<Test> {
    const { run, item } = this.begin(choice);
    run.started(item);
    try {
      const result = await test(run.token);
      // The output is a terminal, which needs CRLF.
      if (result) run.appendOutput(wrapped(result.summary).replaceAll("\n", "\r\n"));
      if (!result) run.skipped(item);
      else if (result.outcome === "passed") run.passed(item);
      else run.failed(item, new TestMessage(wrapped(result.message)));
      return result;
    } catch (error) {
      run.errored(item, new TestMessage(wrapped(reasonOf(error))));
      throw error;
    } finally {
      run.end();
    }
  }

  dispose(): void {
    this.controller.dispose();
  }

  /** The item gets a new id, because VS Code would show the old result for the old one. */
  private begin(
    { label, source }: protocol.Choice,
    description?: string,
  ): { run: TestRun; item: TestItem } {
    const uri = source === undefined ? undefined : Uri.parse(source);
    const item = this.controller.createTestItem(randomUUID(), label, uri);
    item.description = description;
    this.controller.items.replace([item]);
    const request = new TestRunRequest([item], undefined, this.profile);
    return { run: this.controller.createTestRun(request, label, false), item };
  }
}
