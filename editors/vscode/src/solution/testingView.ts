// The last tested solution in VS Code's Testing view.
import { randomUUID } from "node:crypto";
import {
  MarkdownString,
  TestMessage,
  TestRunProfileKind,
  TestRunRequest,
  tests,
  Uri,
  type CancellationToken,
  type TestItem,
  type TestRunProfile,
} from "vscode";
import { reasonOf } from "../messages";
import type * as protocol from "../protocol";
import { resultAsMarkdown } from "./resultText";

function messageOf(text: string): TestMessage {
  return new TestMessage(new MarkdownString(resultAsMarkdown(text)));
}

/** The output is a terminal, which needs CRLF and would break a long line inside a word. */
function asOutput(line: string): string {
  return line.replaceAll(/(.{1,50})(?: |$)/g, "$1\r\n");
}

type Test = (token: CancellationToken) => Promise<protocol.StressResult | undefined>;

export class TestingView {
  private readonly controller = tests.createTestController("maze", "Maze");
  private readonly profile: TestRunProfile;

  constructor(testAgain: () => Promise<void>) {
    const kind = TestRunProfileKind.Run;
    this.profile = this.controller.createRunProfile("Test", kind, testAgain, true);
  }

  /** Shows the solution with no result. It gets a new id, because VS Code keeps results by id. */
  reset({ label, source }: protocol.Choice, description?: string): TestItem {
    const uri = source === undefined ? undefined : Uri.parse(source);
    const item = this.controller.createTestItem(randomUUID(), label, uri);
    item.description = description;
    this.controller.items.replace([item]);
    return item;
  }

  /** Runs `test` and shows how it ends. It resolves to nothing if it is cancelled. */
  async run(choice: protocol.Choice, test: Test): ReturnType<Test> {
    const item = this.reset(choice);
    const request = new TestRunRequest([item], undefined, this.profile);
    const run = this.controller.createTestRun(request, choice.label, false);
    run.started(item);
    try {
      const result = await test(run.token);
      if (result) run.appendOutput(asOutput(result.summary));
      if (!result) run.skipped(item);
      else if (result.outcome === "passed") run.passed(item);
      else run.failed(item, messageOf(result.message));
      return result;
    } catch (error) {
      run.errored(item, messageOf(reasonOf(error)));
      throw error;
    } finally {
      run.end();
    }
  }

  dispose(): void {
    this.controller.dispose();
  }
}
