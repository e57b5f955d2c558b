// The server's additions to LSP. docs/protocol.md describes them.
import {
  NotificationType,
  RequestType,
  type Range,
  type TextDocumentIdentifier,
} from "vscode-languageclient/node";

export interface Settings {
  hints: { verdict: boolean; path: boolean };
  lens: boolean;
  budgetMs: number;
}

export interface Status {
  uri: string;
  version: number;
  yes: number;
  no: number;
  invalid: number;
  unknown: number;
  solving: number;
}

export interface Paths {
  version: number;
  paths: { range: Range; marks: { range: Range; text: string }[] }[];
}

export interface Solution {
  command: string[] | null;
  configUri: string;
}

export interface Run {
  outcome: "wrong-cases" | "counter-example" | "passed";
  message: string;
  counterExample?: string | null;
}

interface About {
  textDocument: TextDocumentIdentifier;
}

export const status = new NotificationType<Status>("maze/status");
export const paths = new RequestType<About & { range: Range }, Paths | null, void>("maze/paths");
export const solution = new RequestType<About, Solution, void>("maze/solution");
export const saveSolution = new RequestType<About & { commandLine: string }, Solution, void>(
  "maze/saveSolution",
);
export const runSolution = new RequestType<
  About & { command: string[]; workDoneToken: string },
  Run,
  void
>("maze/runSolution");
