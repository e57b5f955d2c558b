// The server's requests for the page. docs/dev/page.md says how they are used.
import type { Position as EditorPosition, TextDocument } from "vscode";
import {
  RequestType,
  RequestType0,
  type Position,
  type TextDocumentPositionParams as AtCursor,
  type TextEdit,
} from "vscode-languageclient/node";
import type { Gesture, LiveCase, SearchView } from "../../../../src/render/page/web/types";
import { identifierOf, toLspPosition } from "../documents";

export type { FromPanel, PanelState, Place, ToPanel } from "../../../../src/render/page/web/types";
export type { Gesture };

/** A place in a file of cases. */
export interface Cursor {
  document: TextDocument;
  position: EditorPosition;
}

export function paramsOf({ document, position }: Cursor): AtCursor {
  return { textDocument: identifierOf(document.uri), position: toLspPosition(position) };
}

export interface CaseAtCursor extends LiveCase {
  version: number;
  isFindingLengths: boolean;
  previous: Position | null;
  next: Position | null;
}

interface Page {
  html: string;
  casesHeld: number;
  caseCount: number;
}

type DrawParams = Pick<AtCursor, "textDocument"> & { case: number; gesture: Gesture };
type DrawEdits = { version: number; edits: TextEdit[] } | null;

export const panel = new RequestType0<string, void>("maze/panel");
export const liveCase = new RequestType<AtCursor, CaseAtCursor | null, void>("maze/case");
export const search = new RequestType<{ maze: string }, SearchView | null, void>("maze/search");
export const draw = new RequestType<DrawParams, DrawEdits, void>("maze/draw");
export const svg = new RequestType<AtCursor, { case: number; svg: string } | null, void>(
  "maze/svg",
);
export const page = new RequestType<AtCursor & { oneCase: boolean }, Page | null, void>(
  "maze/page",
);
