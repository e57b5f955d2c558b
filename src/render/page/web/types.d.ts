// What the page is given, and what it exchanges with VS Code. The Rust types have the same names.

/** Both count from 0. */
export interface Cell {
  row: number;
  column: number;
}

export interface CaseView {
  /** From 1. */
  number: number;
  /** YES, NO, UNKNOWN, INVALID or SOLVING. */
  verdict: string;
  summary: string;
  /** `null` for a case that has errors or is too large. */
  picture: Picture | null;
}

export interface Picture {
  /** As the judge writes them. */
  rows: string[];
  /** T. */
  seconds: number;
  /** Made by maze-lsp, with no text of the user's. */
  svg: string;
  legend: { svg: string; meaning: string }[];
  strip: Strip;
}

export interface Strip {
  /** The first T. */
  first: number;
  /** A letter for each T: `y` for YES, `n` for NO, `g` for a NO in a gap, `u` for not known. */
  marks: string;
}

export interface SearchView {
  /** One for each choice of prunes. The index adds 1 for parity, 2 for distance, 4 for free cells. */
  choices: ({ recording: number } | { rejection: string })[];
  recordings: Recording[];
}

export interface Recording {
  /** The first steps, each a digit in base 36: four times its kind, plus its direction. */
  firstSteps: string;
  /** `null` if the search gave up. */
  totalSteps: number | null;
  cellsEntered: number;
  /** The directions that lead from S to D, if the search escaped. */
  escape: string | null;
}

export interface PageCase extends CaseView {
  notes: string[];
  search: SearchView | null;
}

/** All that a saved page holds. */
export interface PageData {
  name: string;
  caseCount: number;
  /** The number of the case that is shown first. */
  opensAt: number;
  cases: PageCase[];
}

export type Line = "row" | "column";

export type Gesture =
  | { kind: "paint"; cells: Cell[]; wall: boolean }
  | { kind: "moveStart" | "moveDoor"; to: Cell }
  /** With no `at`, it is the last row or column. */
  | { kind: "addAfter" | "remove"; line: Line; at?: number }
  | { kind: "setSeconds"; seconds: number };

/** Which case of which text the panel shows. */
export interface Place {
  uri: string;
  version: number;
  case: number;
}

export interface LiveCase {
  view: CaseView;
  caseCount: number;
  cursor: Cell | null;
}

export type ToPanel =
  /** `gesturesDone` counts the gestures that this text already includes, or that were refused. */
  | { type: "case"; place: Place; live: LiveCase; gesturesDone: number }
  | { type: "noCase"; reason: string; gesturesDone: number }
  | { type: "search"; maze: string; search: SearchView | null }
  | { type: "makePng"; svg: string };

export type FromPanel =
  | { type: "ready" | "undo" | "redo" | "saveFile" | "savePicture" | "previousCase" | "nextCase" }
  | { type: "gesture"; place: Place; gesture: Gesture }
  /** `maze` is the text of one case. */
  | { type: "wantSearch"; maze: string }
  | { type: "png"; base64: string | null };

/** What VS Code keeps for the panel across a reload. */
export interface PanelState {
  uri: string;
  tab: Tab;
}

export type Tab = "answer" | "search";
