// Turns the mouse and the keys into gestures, and shows each at once, before the text has changed.
/** @import { Cell, Gesture, Picture } from "./types" */
import { cellUnder, columnCount, moveLetter, neighbour, part, square } from "./board.js";
import { byId, find, hasCommandKey, onClick } from "./dom.js";
import { currentTab } from "./view.js";

const ARROW_KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];
/** On the strip of T, which has two rows. */
const ARROW_SECONDS = [-1, 1, -2, 2];

export class Gestures {
  /** @type {Picture | null} */
  #picture = null;
  /** The symbols, with the gestures that the text does not have yet. @type {string[][]} */
  #symbols = [];
  #seconds = 0;
  /** @type {Cell | null} */
  #cursor = null;
  /** The gesture that a held button or Shift key is making. @type {Gesture | undefined} */
  #open;
  #send;
  #onIdle;

  /**
   * @param {(gesture: Gesture) => void} send
   * @param {() => void} onIdle Called when a drag has ended.
   */
  constructor(send, onIdle) {
    this.#send = send;
    this.#onIdle = onIdle;
    this.#listenToBoard();
    this.#listenToTools();
  }

  get isDragging() {
    return this.#open !== undefined;
  }

  /** @param {Picture | null} picture It is on the board already. */
  load(picture) {
    this.#picture = picture;
    if (!picture) return;
    this.#symbols = picture.rows.map((row) => Array.from(row));
    this.#seconds = picture.seconds;
    const field = find("#seconds", HTMLInputElement);
    field.value = String(picture.seconds);
    this.markCell(this.#cursor);
  }

  /** @param {Cell | null} cell */
  markCell(cell) {
    if (!this.#picture) return;
    this.#cursor = cell && this.#nearestCell(cell, this.#picture);
    part("handles").replaceChildren(...(this.#cursor ? [square(this.#cursor, "cursor")] : []));
    const place = this.#cursor && `row ${this.#cursor.row + 1}, column ${this.#cursor.column + 1}`;
    byId("board").setAttribute("aria-label", place ? `The maze, at ${place}` : "The maze");
  }

  #listenToBoard() {
    const board = byId("board");
    board.tabIndex = 0;
    board.setAttribute("role", "application");
    board.addEventListener("pointerdown", (event) => {
      const cell = cellUnder(event);
      if (event.button !== 0 || !this.#canDraw() || !this.#symbolAt(cell)) return;
      board.setPointerCapture(event.pointerId);
      this.#finish();
      this.#begin(cell);
    });
    board.addEventListener("pointermove", (event) => {
      if (!this.#picture) return;
      const cell = cellUnder(event);
      if (board.hasPointerCapture(event.pointerId)) {
        this.#dragTo(cell);
        return;
      }
      const symbol = this.#canDraw() ? this.#symbolAt(cell) : undefined;
      board.style.cursor = symbol ? (isEnd(symbol) ? "grab" : "pointer") : "";
    });
    board.addEventListener("lostpointercapture", () => {
      this.#finish();
    });
    board.addEventListener("blur", () => {
      this.#finish();
    });
    board.addEventListener("focus", () => {
      this.markCell(this.#cursor ?? { row: 0, column: 0 });
    });
    board.addEventListener("keyup", ({ key }) => {
      if (key === "Shift") this.#finish();
    });
    board.addEventListener("keydown", (event) => {
      if (this.#canDraw() && !hasCommandKey(event) && this.#press(event)) event.preventDefault();
    });
  }

  #listenToTools() {
    for (const line of /** @type {const} */ (["row", "column"])) {
      onClick(`add-${line}`, () => {
        this.#send({ kind: "addAfter", line });
      });
      onClick(`remove-${line}`, () => {
        this.#send({ kind: "remove", line });
      });
    }
    const field = find("#seconds", HTMLInputElement);
    field.addEventListener("change", () => {
      if (field.reportValidity()) this.#setSeconds(field.valueAsNumber);
    });
    byId("strip").addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) this.#setSeconds(Number(target.textContent));
    });
    byId("strip").addEventListener("keydown", (event) => {
      const change = ARROW_SECONDS[ARROW_KEYS.indexOf(event.key)];
      if (change === undefined || hasCommandKey(event)) return;
      event.preventDefault();
      this.#setSeconds(this.#seconds + change);
    });
  }

  #canDraw() {
    return this.#picture !== null && currentTab() === "answer";
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key has a meaning on the board.
   */
  #press({ key, shiftKey }) {
    const cell = this.#cursor ?? { row: 0, column: 0 };
    const direction = ARROW_KEYS.indexOf(key);
    if (direction >= 0) {
      if (shiftKey && !this.#open) this.#begin(cell);
      if (shiftKey) this.#dragTo(neighbour(cell, direction));
      else this.markCell(neighbour(cell, direction));
      return true;
    }
    const kind = shiftKey ? "remove" : "addAfter";
    /** @type {Record<string, () => void>} */
    const actions = {
      " ": () => {
        this.#begin(cell);
        this.#finish();
      },
      s: () => {
        this.#moveEnd("S", cell);
      },
      d: () => {
        this.#moveEnd("D", cell);
      },
      r: () => {
        this.#send({ kind, line: "row", at: cell.row });
      },
      c: () => {
        this.#send({ kind, line: "column", at: cell.column });
      },
      "+": () => {
        this.#setSeconds(this.#seconds + 1);
      },
      "=": () => {
        this.#setSeconds(this.#seconds + 1);
      },
      "-": () => {
        this.#setSeconds(this.#seconds - 1);
      },
    };
    const action = actions[key.toLowerCase()];
    if (action) this.#finish();
    action?.();
    return action !== undefined;
  }

  /** @param {Cell} cell */
  #begin(cell) {
    const symbol = this.#symbolAt(cell);
    this.#open = isEnd(symbol)
      ? { kind: symbol === "S" ? "moveStart" : "moveDoor", to: cell }
      : { kind: "paint", cells: [], wall: symbol !== "X" };
    this.markCell(cell);
    this.#dragTo(cell);
  }

  /** @param {Cell} target */
  #dragTo(target) {
    const gesture = this.#open;
    if (!gesture || !this.#picture) return;
    const from = this.#cursor ?? target;
    const to = this.#nearestCell(target, this.#picture);
    this.markCell(to);
    if (gesture.kind === "paint") {
      for (const cell of cellsBetween(from, to)) {
        if (this.#symbolAt(cell) !== (gesture.wall ? "." : "X")) continue;
        gesture.cells.push(cell);
        this.#put(cell, gesture.wall ? "X" : ".");
        part("strokes").append(square(cell, "cleared"));
        if (gesture.wall) part("strokes").append(square(cell, "painted"));
        document.body.classList.add("changed");
      }
    } else if ("to" in gesture) {
      gesture.to = to;
      moveLetter(gesture.kind === "moveStart" ? "S" : "D", to);
    }
  }

  #finish() {
    const gesture = this.#open;
    if (!gesture) return;
    this.#open = undefined;
    if ("to" in gesture) this.#moveEnd(gesture.kind === "moveStart" ? "S" : "D", gesture.to);
    else if (gesture.kind === "paint" && gesture.cells.length > 0) this.#send(gesture);
    this.#onIdle();
  }

  /**
   * @param {"S" | "D"} symbol
   * @param {Cell} to
   */
  #moveEnd(symbol, to) {
    const displaced = this.#symbolAt(to);
    if (displaced === symbol) return;
    const left = isEnd(displaced) ? displaced : ".";
    this.#symbols = this.#symbols.map((row) => row.map((old) => (old === symbol ? left : old)));
    this.#put(to, symbol);
    moveLetter(symbol, to);
    this.#send({ kind: symbol === "S" ? "moveStart" : "moveDoor", to });
  }

  /** @param {number} seconds */
  #setSeconds(seconds) {
    if (seconds < 0 || seconds === this.#seconds) return;
    this.#seconds = seconds;
    this.#send({ kind: "setSeconds", seconds });
  }

  /** @param {Cell} cell */
  #symbolAt({ row, column }) {
    return this.#symbols[row]?.[column];
  }

  /**
   * @param {Cell} cell
   * @param {string} symbol
   */
  #put({ row, column }, symbol) {
    this.#symbols[row]?.splice(column, 1, symbol);
  }

  /**
   * @param {Cell} cell
   * @param {Picture} picture
   * @returns {Cell}
   */
  #nearestCell({ row, column }, picture) {
    return {
      row: Math.max(0, Math.min(row, picture.rows.length - 1)),
      column: Math.max(0, Math.min(column, columnCount(picture) - 1)),
    };
  }
}

/**
 * @param {string | undefined} symbol
 * @returns {symbol is "S" | "D"}
 */
function isEnd(symbol) {
  return symbol === "S" || symbol === "D";
}

/**
 * A fast mouse skips cells, so a drag paints the whole line from one event to the next.
 * @param {Cell} from
 * @param {Cell} to
 * @returns {Cell[]}
 */
function cellsBetween(from, to) {
  const [rows, columns] = [to.row - from.row, to.column - from.column];
  const length = Math.max(Math.abs(rows), Math.abs(columns), 1);
  return Array.from({ length }, (_, index) => ({
    row: from.row + Math.round((rows * (index + 1)) / length),
    column: from.column + Math.round((columns * (index + 1)) / length),
  }));
}
