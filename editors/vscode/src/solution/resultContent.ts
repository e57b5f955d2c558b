// What the result page says and offers at each stage of a test.
import { Uri } from "vscode";
import { nameOf } from "../documents";
import type * as protocol from "../protocol";
import type { Button, PageContent } from "./resultPage";

export const BUTTON_COMMANDS = {
  testAgain: "maze.testAgain",
  changeCommand: "maze.changeCommand",
  goToMark: "maze.goToMark",
  add: "maze.addCounterExample",
};

/** A compiler may report many errors. The first few are the ones to fix. */
const MAX_MARK_BUTTONS = 3;

const TEST_AGAIN: Button = { title: "Test Again", command: BUTTON_COMMANDS.testAgain };

function addButtons({ counterExample, addTo: [file, ...others] }: protocol.StressResult): Button[] {
  if (!counterExample || !file) return [];
  const name = others.length === 0 ? nameOf(Uri.parse(file)) : "a File...";
  return [{ title: `Add Counter-Example to ${name}`, command: BUTTON_COMMANDS.add }];
}

function markButtons({ marks }: protocol.StressResult): Button[] {
  return marks.slice(0, MAX_MARK_BUTTONS).map(({ uri, range }, index) => ({
    title: `Go to Line ${range.start.line + 1} of ${nameOf(Uri.parse(uri))}`,
    command: BUTTON_COMMANDS.goToMark,
    argument: index,
  }));
}

export function running(label: string): PageContent {
  return { tone: "neutral", text: `Testing ${label}...`, buttons: [] };
}

export function cancelled(label: string): PageContent {
  return { tone: "neutral", text: `The test of ${label} was cancelled.`, buttons: [TEST_AGAIN] };
}

export function notTested(label: string, reason: string, isBadCommand: boolean): PageContent {
  const change = { title: "Change Command", command: BUTTON_COMMANDS.changeCommand };
  const buttons = isBadCommand ? [change, TEST_AGAIN] : [TEST_AGAIN];
  return { tone: "failed", text: `${label} was not tested.\n${reason}`, buttons };
}

export function finished(result: protocol.StressResult): PageContent {
  const toneOfPass = result.cautions.length > 0 ? "caution" : "passed";
  return {
    tone: result.outcome === "passed" ? toneOfPass : "failed",
    text: result.message,
    buttons: [...markButtons(result), ...addButtons(result), TEST_AGAIN],
  };
}

/** An old failure stays on the page, because the user is fixing it. An old pass is removed. */
export function outdated(label: string, result: protocol.StressResult): PageContent {
  const earlier = result.outcome === "passed" ? "" : `\nBefore the change: ${result.message}`;
  return {
    tone: "neutral",
    text: `${label} has not been tested since the last change.${earlier}`,
    buttons: [TEST_AGAIN, ...addButtons(result)],
  };
}
