// Starts the page: with the cases that it holds, or as VS Code's panel.
/** @import { PageData } from "./types" */
/** @import { Host } from "./panel.js" */
import { byId, onClick, setText } from "./dom.js";
import { Panel } from "./panel.js";
import { Player } from "./player.js";
import { enableCaseButtons, showCase, showNoCase, startTabs } from "./view.js";

/** @param {PageData} data */
function showFile({ name, caseCount, opensAt, cases }) {
  document.title = name;
  setText("source", name + heldCases(cases, caseCount));
  const player = new Player();
  startTabs("search", () => {
    player.pause();
  });
  let position = Math.max(
    0,
    cases.findIndex(({ number }) => number === opensAt),
  );
  /** @param {number} change */
  const move = (change) => {
    position += change;
    const shown = cases[position];
    if (!shown) {
      showNoCase("This file has no cases.");
      return;
    }
    showCase(shown, caseCount, "span");
    enableCaseButtons(position > 0, position < cases.length - 1);
    setText("notes", shown.notes.join("\n"));
    player.load(shown, shown.search);
  };
  onClick("previous-case", () => {
    move(-1);
  });
  onClick("next-case", () => {
    move(1);
  });
  move(0);
}

/**
 * @param {PageData["cases"]} cases
 * @param {number} caseCount
 */
function heldCases(cases, caseCount) {
  const first = cases[0]?.number ?? 1;
  if (cases.length === caseCount) return "";
  if (cases.length === 1) return ` has ${caseCount} cases. This page holds only case ${first}.`;
  const held = `${cases.length} of them: cases ${first} to ${first + cases.length - 1}`;
  return ` has ${caseCount} cases. This page holds ${held}.`;
}

/** @type {unknown} */
const pageData = JSON.parse(byId("data").textContent);
if (pageData) {
  showFile(/** @type {PageData} */ (pageData));
} else {
  const inVsCode = /** @type {{ acquireVsCodeApi: () => Host }} */ (
    /** @type {unknown} */ (window)
  );
  new Panel(inVsCode.acquireVsCodeApi());
}
