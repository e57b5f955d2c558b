// "Test My Solution": runs the test, shows its result, and marks the result as outdated after an edit.
import {
  commands,
  Disposable,
  Range,
  Uri,
  ViewColumn,
  window,
  workspace,
  type CancellationToken,
  type TextDocument,
} from "vscode";
import { MessageType } from "vscode-languageclient/node";
import {
  activeMazeEditor,
  editorsOf,
  identifierOf,
  isSameUri,
  isServed,
  nameOf,
} from "../documents";
import type { Inputs } from "../inputs";
import { offer, reasonOf, showBriefly, showError } from "../messages";
import * as protocol from "../protocol";
import type { Server } from "../server";
import { askForChoice, askForCommand } from "./choose";
import { addCounterExample } from "./counterExample";
import type { KnownSolutions } from "./knownSolutions";
import * as content from "./resultContent";
import { otherColumn, ResultPage } from "./resultPage";
import { refusalOf, stress } from "./stress";
import { TestingView } from "./testingView";

interface Test {
  /** The source or the file of cases in which the user asked for it. */
  origin: Uri;
  choice: protocol.Choice;
  result?: protocol.StressResult;
}

function isTrustedOrExplain(): boolean {
  if (!workspace.isTrusted) {
    const text = "Your solution is run only in a trusted workspace.";
    offer(MessageType.Warning, text, "Manage Trust", () =>
      commands.executeCommand("workbench.trust.manage"),
    );
  }
  return workspace.isTrusted;
}

function unsavedDocuments(): TextDocument[] {
  return workspace.textDocuments.filter(({ isDirty, isUntitled }) => isDirty && !isUntitled);
}

function unsavedAmong(uris: string[]): TextDocument[] {
  return unsavedDocuments().filter((document) => uris.some((uri) => isSameUri(uri, document.uri)));
}

export class Tester {
  private readonly page = new ResultPage(Object.values(content.BUTTON_COMMANDS));
  /** Made at the first test, so that other projects get no Testing view from this extension. */
  private view: TestingView | undefined;
  private last: Test | undefined;
  private isRunning = false;
  private readonly subscriptions: Disposable;

  constructor(
    private readonly server: Server,
    private readonly inputs: Inputs,
    private readonly known: KnownSolutions,
  ) {
    const showOutdated = (): void => {
      this.showOutdated();
    };
    this.subscriptions = Disposable.from(
      this.page,
      workspace.onDidChangeTextDocument(() => {
        this.reportEdits();
      }),
      server.onResultOutdated(showOutdated),
      // A new server does not watch the files of the old one's test.
      server.onStop(showOutdated),
    );
  }

  /** Tests the source in `file`, or the solution of its cases. Anywhere else it tests again. */
  async test(file = window.activeTextEditor?.document.uri): Promise<void> {
    if (!isTrustedOrExplain()) return;
    if (file?.scheme === "untitled") throw new Error("Save this file first.");
    if (file?.scheme !== "file") return this.testAgain();
    const document = await this.inputs.open(file);
    const solution = await this.solutionOf(file);
    if (!solution.isSource && !isServed(document)) return this.testAgain();
    await this.runChosen(file, solution);
  }

  async testAnother(): Promise<void> {
    if (!isTrustedOrExplain()) return;
    const { uri } = activeMazeEditor().document;
    await this.run(uri, await askForChoice(await this.solutionOf(uri), true));
  }

  async testAgain(): Promise<void> {
    if (!this.last) throw new Error("Open your solution or a file of cases first.");
    const { origin, choice } = this.last;
    // The command in maze.toml may be another one by now.
    if (choice.source ?? choice.commandLine) await this.run(origin, choice);
    else await this.runChosen(origin, await this.solutionOf(origin));
  }

  async changeCommand(): Promise<void> {
    if (this.last) await this.run(this.last.origin, await askForCommand(this.last.choice.label));
  }

  async goToMark(index: unknown): Promise<void> {
    const mark = this.last?.result?.marks[Number(index)];
    if (!mark) return;
    const { line, character } = mark.range.start;
    const freeColumn = this.page.column === ViewColumn.One ? ViewColumn.Two : ViewColumn.One;
    await window.showTextDocument(Uri.parse(mark.uri), {
      selection: new Range(line, character, line, character),
      viewColumn: editorsOf(mark.uri)[0]?.viewColumn ?? freeColumn,
    });
  }

  async addCounterExample(): Promise<void> {
    const result = this.last?.result;
    if (!result?.counterExample) throw new Error("The last test found no counter-example to add.");
    const column = this.page.column ?? otherColumn();
    await addCounterExample(this.server, this.inputs, result.counterExample, result.addTo, column);
  }

  dispose(): void {
    this.subscriptions.dispose();
    this.view?.dispose();
  }

  private async solutionOf(uri: Uri): Promise<protocol.Solution> {
    const client = await this.server.require();
    const params = { textDocument: identifierOf(uri), testedBefore: this.known.tested };
    return client.sendRequest(protocol.solution, params);
  }

  private async runChosen(origin: Uri, solution: protocol.Solution): Promise<void> {
    await this.run(origin, solution.choice ?? (await askForChoice(solution, false)));
  }

  /** Two tests at once would slow each other, and replace each other's marks. */
  private async run(origin: Uri, choice: protocol.Choice | undefined): Promise<void> {
    if (!choice) return;
    if (this.isRunning) {
      showBriefly("A solution is being tested. Wait for it, or cancel it.");
      return;
    }
    const test: Test = { origin, choice };
    this.isRunning = true;
    this.setLast(test);
    this.page.reveal();
    this.page.update(content.running(choice.label));
    this.view ??= new TestingView(() => this.testAgain().catch(showError));
    try {
      const result = await this.view.run(choice, (token) => this.saveAndStress(test, token));
      if (result) this.showResult(test, result);
      else this.page.update(content.cancelled(choice.label));
    } catch (error) {
      const isBadCommand = !choice.source && refusalOf(error).couldNotStart === true;
      this.page.reveal();
      this.page.update(content.notTested(choice.label, reasonOf(error), isBadCommand));
    } finally {
      this.isRunning = false;
    }
  }

  /** The server reads from the disk, and names the unsaved files that it needs. */
  private async saveAndStress(
    test: Test,
    token: CancellationToken,
  ): Promise<protocol.StressResult | undefined> {
    const { label, ...chosen } = test.choice;
    if (chosen.source) await this.known.rememberTested(chosen.source);
    const params = {
      ...chosen,
      origin: test.origin.toString(),
      // A trusted workspace is the user's consent to what its maze.toml runs.
      consent: (await this.solutionOf(test.origin)).consent,
      unsaved: unsavedDocuments().map(({ uri }) => uri.toString()),
    };
    try {
      return await stress(await this.server.require(), label, params, token);
    } catch (error) {
      const { unsaved } = refusalOf(error);
      if (!unsaved) throw error;
      for (const document of unsavedAmong(unsaved)) {
        if (!(await document.save())) {
          throw new Error(`${nameOf(document.uri)} could not be saved.`, { cause: error });
        }
      }
      return this.saveAndStress(test, token);
    }
  }

  private showResult(test: Test, result: protocol.StressResult): void {
    this.setLast({ ...test, result: { ...result, isOutdated: false } });
    this.page.reveal();
    this.page.update(content.finished(result));
    if (result.isOutdated) this.showOutdated();
    this.reportEdits();
  }

  /** The server sees changes on the disk, but not those in a source's editor. */
  private reportEdits(): void {
    const result = this.last?.result;
    if (result && !result.isOutdated && unsavedAmong(result.dependsOn).length > 0) {
      this.showOutdated();
      void this.server.client?.sendNotification(protocol.solutionEdited, {});
    }
  }

  private showOutdated(): void {
    const { choice, result } = this.last ?? {};
    if (!choice || !result || result.isOutdated) return;
    result.isOutdated = true;
    this.page.update(content.outdated(choice.label, result));
    this.view?.showOutdated(choice);
  }

  private setLast(test: Test): void {
    this.last = test;
    const hasCounterExample = Boolean(test.result?.counterExample);
    void commands.executeCommand("setContext", "maze.hasCounterExample", hasCounterExample);
  }
}
