// The server's additions to LSP. docs/protocol.md describes them.
import {
  NotificationType,
  RequestType,
  type InlayHint,
  type Location,
  type Range,
  type TextDocumentIdentifier,
} from "vscode-languageclient/node";

/** The commands that the server may name in its actions and lenses. */
export const USE_LF_AND_UTF8 = "maze.useLfAndUtf8";
export const SHOW_AUDIT = "maze.showAudit";

export const CONFIG_NAME = "maze.toml";
/** The server's command that writes that file. */
export const RAISE_LIMITS = "maze-lsp.private.raiseLimits";

export type OverlayMode = boolean | "auto";

export interface Settings {
  overlay: OverlayMode;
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
  row?: string;
  empty?: boolean;
}

export function hintData(hint: InlayHint): HintData {
  return (hint.data ?? {}) as HintData;
}

export interface Audit {
  title: string;
  mistakes: {
    name: string;
    summary: string;
    status: "missed" | "undecided" | "caught";
    slow: boolean;
  }[];
  summary: string;
  notes: string;
}

/** What to test. With no `source` and no `commandLine`, it is the solution in maze.toml. */
export interface Choice {
  label: string;
  source?: string;
  saveSource?: boolean;
  commandLine?: string;
}

export interface Solution {
  isSource: boolean;
  choice?: Choice;
  consent?: string;
  sourcesNearby?: string[];
}

export interface StressParams extends Omit<Choice, "label"> {
  origin: string;
  unsaved: string[];
  consent?: string;
  workDoneToken?: string;
}

export interface StressResult {
  outcome: string;
  cautions: string[];
  summary: string;
  message: string;
  counterExample?: string;
  addTo: string[];
  marks: Location[];
  dependsOn: string[];
  isOutdated: boolean;
}

/** The `data` of an error from `maze/stress`. */
export interface StressRefusal {
  couldNotStart?: boolean;
  unsaved?: string[];
}

interface About {
  textDocument: TextDocumentIdentifier;
}

type PathsParams = About & { range: Range; reasons: boolean };
type SolutionParams = About & { testedBefore: string[] };

export const status = new NotificationType<Status>("maze/status");
export const paths = new RequestType<PathsParams, Paths | null, void>("maze/paths");
export const audit = new RequestType<About, Audit, void>("maze/audit");
export const isInput = new RequestType<About, boolean, void>("maze/isInput");
export const isSolution = new RequestType<About, boolean, void>("maze/isSolution");
export const solution = new RequestType<SolutionParams, Solution, void>("maze/solution");
export const stress = new RequestType<StressParams, StressResult, void>("maze/stress");
export const solutionEdited = new NotificationType<object>("maze/solutionEdited");
export const resultOutdated = new NotificationType<object>("maze/resultOutdated");
