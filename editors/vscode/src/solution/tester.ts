// "Test My Solution": from the file in the editor to the result and what can be done with it.
import { commands, window, workspace, type TextDocument, type Uri } from "vscode";
import { MessageType } from "vscode-languageclient/node";
import { activeMazeEditor, identifierOf, isServed, nameOf } from "../documents";
import type { Inputs } from "../inputs";
import { notify, offer, reasonOf, showBriefly, showError } from "../messages";
import * as protocol from "../protocol";
import type { Server } from "../server";
import { askForChoice, isSource, labelOf, plainChoice, saveSources, type Choice } from "./choose";
import { couldNotStart, stress } from "./stress";
import {
  addCounterExample,
  newTestFileBeside,
  testFilesFor,
  type CounterExample,
} from "./testFiles";
import { TestingView } from "./testingView";

/** The file that a test was asked from. It holds either the solution or cases. */
interface Origin {
  uri: Uri;
  isSource: boolean;
}

function explainTrust(): void {
  const text = "Your solution is run only in a trusted workspace.";
  offer(MessageType.Warning, text, "Manage Trust", () =>
    commands.executeCommand("workbench.trust.manage"),
  );
}

function originOf(document: TextDocument): Origin {
  if (document.isUntitled) throw new Error("Save this file first, so that it has a folder.");
  if (isServed(document) || isSource(document)) {
    return { uri: document.uri, isSource: !isServed(document) };
  }
  throw new Error("Open your solution (C, C++, Java, Python or Rust) or a .maze file first.");
}

function addButtonTitle(origin: Origin, { files }: CounterExample): string {
  const [file, ...others] = files;
  if (!origin.isSource) return "Add to This File";
  return file && others.length === 0 ? `Add to ${nameOf(file)}` : "Add to a File...";
}

export class Tester {
  /** Made at the first test, so that other projects get no Testing view from this extension. */
  private view: TestingView | undefined;
  /** How to repeat each test in the view, by its id. */
  private readonly repeats = new Map<string, () => Promise<void>>();
  private lastCounterExample: CounterExample | undefined;
  private isRunning = false;

  constructor(
    private readonly server: Server,
    private readonly inputs: Inputs,
  ) {}

  /** Tests the source in `file`, or the solution that goes with its cases. */
  async test(file: Uri | undefined): Promise<void> {
    const origin = await this.trustedOrigin(file);
    if (!origin) return;
    if (origin.isSource) return this.run(origin, { kind: "source", source: origin.uri });
    const choice = plainChoice(await this.projectOf(origin));
    return choice ? this.run(origin, choice) : this.askAndRun(origin);
  }

  async testAnother(): Promise<void> {
    const origin = await this.trustedOrigin(activeMazeEditor().document.uri);
    if (origin) await this.askAndRun(origin);
  }

  async addLastCounterExample(): Promise<void> {
    if (!this.lastCounterExample) throw new Error("The last test left no counter-example to add.");
    await this.add(this.lastCounterExample);
  }

  dispose(): void {
    this.view?.dispose();
  }

  private async trustedOrigin(file: Uri | undefined): Promise<Origin | undefined> {
    if (!workspace.isTrusted) {
      explainTrust();
      return undefined;
    }
    const uri = file ?? window.activeTextEditor?.document.uri;
    if (!uri) throw new Error("Open your solution or a .maze file first.");
    return originOf(await this.inputs.open(uri));
  }

  private async projectOf({ uri }: Origin): Promise<protocol.Solution> {
    const client = await this.server.require();
    return client.sendRequest(protocol.solution, { textDocument: identifierOf(uri) });
  }

  private async askAndRun(origin: Origin, failed?: Choice): Promise<void> {
    const choice = await askForChoice(await this.projectOf(origin), failed);
    if (choice) await this.run(origin, choice);
  }

  /** Two runs at once would slow each other, and overwrite each other's marks. */
  private async run(origin: Origin, choice: Choice): Promise<void> {
    if (this.isRunning) {
      showBriefly("A solution is being tested. Wait for it, or cancel it.");
      return;
    }
    this.isRunning = true;
    try {
      await this.runAlone(origin, choice);
    } catch (error) {
      // From a source file there is no command to change. The error says what to install.
      if (origin.isSource || !couldNotStart(error)) throw error;
      offer(MessageType.Error, reasonOf(error), "Change Command", () =>
        this.askAndRun(origin, choice),
      );
    } finally {
      this.isRunning = false;
    }
  }

  private async runAlone(origin: Origin, choice: Choice): Promise<void> {
    const client = await this.server.require();
    const project = await this.projectOf(origin);
    await saveSources(project, choice);
    const files = origin.isSource ? await testFilesFor(client, origin.uri, project) : [origin.uri];
    const tests = files.length === 1 ? files[0] : undefined;
    if (tests) await this.inputs.open(tests);

    const source = choice.kind === "source" ? choice.source : undefined;
    const label = labelOf(choice);
    const id = source?.toString() ?? `${project.configUri} ${label}`;
    this.repeats.set(id, () => this.run(origin, choice).catch(showError));
    this.view ??= new TestingView(async (repeated) => this.repeats.get(repeated)?.());
    const run = this.view.begin(id, label, source);
    this.setCounterExample(undefined);

    // A trusted workspace is the user's consent to what its maze.toml runs.
    const params = {
      tests: tests?.toString(),
      source: source?.toString(),
      commandLine: choice.kind === "typed" ? choice.commandLine : undefined,
      consent: project.consent,
    };
    try {
      const result = await stress(client, label, params, run.token);
      if (!result) return;
      run.showResult(result);
      this.announce(origin, result, files.length > 0 ? files : [newTestFileBeside(origin.uri)]);
    } catch (error) {
      run.showError(reasonOf(error));
      throw error;
    } finally {
      run.end();
    }
  }

  private announce(origin: Origin, result: protocol.StressResult, files: Uri[]): void {
    if (result.outcome === "passed") {
      void notify(
        result.cautions.length > 0 ? MessageType.Warning : MessageType.Info,
        result.summary,
      );
    } else if (result.counterExample) {
      const counterExample = { cases: result.counterExample, files };
      this.setCounterExample(counterExample);
      offer(MessageType.Warning, result.summary, addButtonTitle(origin, counterExample), () =>
        this.add(counterExample),
      );
    } else {
      void notify(MessageType.Warning, result.summary);
    }
  }

  private async add(counterExample: CounterExample): Promise<void> {
    await addCounterExample(this.server, this.inputs, counterExample);
  }

  private setCounterExample(counterExample: CounterExample | undefined): void {
    this.lastCounterExample = counterExample;
    void commands.executeCommand("setContext", "maze.hasCounterExample", Boolean(counterExample));
  }
}
