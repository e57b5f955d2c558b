// The server's additions to LSP. docs/protocol.md describes them.
import {
  NotificationType,
  RequestType,
  type InlayHint,
  type Position,
  type Range,
  type TextDocumentIdentifier,
} from "vscode-languageclient/node";

/** The commands that the server may name in its actions and lenses. */
export const USE_LF_AND_UTF8 = "maze.useLfAndUtf8";
export const SHOW_AUDIT = "maze.showAudit";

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

export interface Mark {
  range: Range;
  text?: string;
  style?: string;
}

/** What is drawn on one case: its escape path, or the reason why it has none. */
export interface Picture {
  range: Range;
  marks: Mark[];
}

export interface Paths {
  version: number;
  paths: Picture[];
  reasons?: Picture[];
}

interface HintData {
  verdict?: string;
  wide?: boolean;
}

export function hintData(hint: InlayHint): HintData {
  return (hint.data ?? {}) as HintData;
}

export interface Svg {
  version: number;
  case: number;
  svg: string;
}

export interface Audit {
  title: string;
  mistakes: { name: string; summary: string; status: "missed" | "undecided" | "caught" }[];
  limits?: string;
}

export interface Solution {
  configUri: string;
  command: string[] | null;
  source?: string;
  consent?: string;
  sourcesNearby?: string[];
}

export interface StressParams {
  tests?: string;
  source?: string;
  commandLine?: string;
  consent?: string;
  workDoneToken?: string;
}

export interface StressResult {
  outcome: string;
  causes: string[];
  cautions: string[];
  summary: string;
  message: string;
  counterExample?: string | null;
}

interface About {
  textDocument: TextDocumentIdentifier;
}

type PathsParams = About & { range: Range; reasons: boolean };

export const status = new NotificationType<Status>("maze/status");
export const paths = new RequestType<PathsParams, Paths | null, void>("maze/paths");
export const svg = new RequestType<About & { position: Position }, Svg | null, void>("maze/svg");
export const audit = new RequestType<About, Audit, void>("maze/audit");
export const isInput = new RequestType<About, boolean, void>("maze/isInput");
export const solution = new RequestType<About, Solution, void>("maze/solution");
export const stress = new RequestType<StressParams, StressResult, void>("maze/stress");
