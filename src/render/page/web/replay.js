// Reads a recorded search. It decides nothing: every move and its result come from maze-lsp.
/** @import { CaseView, Cell, Picture, Recording } from "./types" */
import { cellOf, neighbour } from "./board.js";
import { counted, withCommas } from "./dom.js";

/** In the order of `step_digit` in ../search.rs. */
const STEP_KINDS = /** @type {const} */ ([
  "goesOn",
  "wall",
  "edge",
  "trail",
  "doorTooEarly",
  "outOfTime",
  "tooFar",
  "escaped",
  "back",
]);
const DIRECTION_NAMES = ["Up", "Down", "Left", "Right"];

/**
 * What the page shows at one point of a search.
 * @typedef {object} Moment
 * @property {Cell[]} trail From S to the dog.
 * @property {number} cellsEntered
 * @property {string} text
 * @property {"" | "yes" | "no"} tone
 * @property {number} [blockedDirection] Where the dog has just tried to go, and could not.
 * @property {boolean} [turnsBack] The dog cannot stay in its cell.
 */

/**
 * @param {Picture} picture
 * @param {string} text
 * @returns {Moment}
 */
function atStart(picture, text) {
  return { trail: [cellOf(picture, "S")], cellsEntered: 1, text, tone: "" };
}

/**
 * @param {Picture} picture
 * @param {string} rejection
 * @returns {Moment}
 */
export function rejected(picture, rejection) {
  return { ...atStart(picture, rejection), cellsEntered: 0, tone: "no" };
}

/**
 * @param {Picture} picture
 * @param {Recording} recording
 * @param {number} stepCount
 * @returns {Moment}
 */
export function afterSteps(picture, recording, stepCount) {
  const goal = `The dog must reach D at second ${picture.seconds} exactly.`;
  const moment = atStart(picture, `${goal} From each cell it tries up, down, left and right.`);
  const { trail } = moment;
  for (let index = 0; index < stepCount; index++) {
    const code = parseInt(recording.firstSteps.charAt(index), 36);
    const kind = STEP_KINDS[code >> 2] ?? "back";
    const direction = code % 4;
    const isBlocked = kind === "wall" || kind === "edge" || kind === "trail";
    if (moment.turnsBack) trail.pop();
    if (kind === "back") {
      trail.pop();
    } else if (!isBlocked) {
      trail.push(neighbour(dogOf(moment), direction));
      moment.cellsEntered++;
    }
    moment.turnsBack = kind === "doorTooEarly" || kind === "outOfTime" || kind === "tooFar";
    if (index < stepCount - 1) continue;
    moment.blockedDirection = isBlocked ? direction : undefined;
    moment.text = describe(kind, direction, trail.length - 1, picture.seconds);
    moment.tone = kind === "goesOn" ? "" : "no";
  }
  return moment;
}

/** @param {Moment} moment */
export function dogOf({ trail }) {
  return trail[trail.length - 1] ?? { row: 0, column: 0 };
}

/**
 * @param {(typeof STEP_KINDS)[number]} kind
 * @param {number} direction
 * @param {number} second
 * @param {number} doorSecond
 */
function describe(kind, direction, second, doorSecond) {
  const way = DIRECTION_NAMES[direction] ?? "";
  const left = counted(doorSecond - second, "second");
  return {
    goesOn: `${way}: a free cell. The dog goes on.`,
    wall: `${way}: a wall. The dog cannot go there.`,
    edge: `${way}: the edge of the maze. The dog cannot go there.`,
    trail: `${way}: a cell on its own path. The dog cannot use a cell twice.`,
    doorTooEarly: `${way}: the door, ${left} too early. The dog turns back.`,
    outOfTime: `${way}: out of time, and this is not the door. The dog turns back.`,
    tooFar: `${way}: distance prune. D is too far away for the ${left} left. The dog turns back.`,
    escaped: `${way}: the door, just as it opens.`,
    back: "All four directions were tried. The dog goes back one cell.",
  }[kind];
}

/**
 * @param {Picture} picture
 * @param {Recording} recording
 * @param {CaseView["verdict"]} verdict The solver's.
 * @returns {Moment}
 */
export function atEnd(picture, { cellsEntered, totalSteps, escape }, verdict) {
  const moment = { ...atStart(picture, ""), cellsEntered };
  if (totalSteps === null) {
    const isKnown = verdict === "YES" || verdict === "NO";
    const answer = isKnown ? ` A faster method shows that the answer is ${verdict}.` : "";
    const text = `The search was stopped after ${withCommas(cellsEntered)} visits, with no answer.`;
    return { ...moment, text: text + answer };
  }
  if (escape === null) {
    const text = "The dog is at S, with no move left to try. The answer is NO.";
    return { ...moment, text, tone: "no" };
  }
  for (const direction of escape) moment.trail.push(neighbour(dogOf(moment), Number(direction)));
  const text = `The dog reaches D at second ${escape.length}, just as it opens. The answer is YES.`;
  return { ...moment, text, tone: "yes" };
}
