// Plays a search: the buttons, the dog on the board, and the cost of each prune.
/** @import { CaseView, Cell, Picture, Recording, SearchView } from "./types" */
/** @import { Moment } from "./replay.js" */
import { centredOn, neighbour, part, square } from "./board.js";
import { byId, counted, find, hasCommandKey, onClick, setEnabled, setText } from "./dom.js";
import { shape, withCommas } from "./dom.js";
import { afterSteps, atEnd, dogOf, rejected } from "./replay.js";
import { currentTab } from "./view.js";

/** The numbers on a longer trail would be too small to read. */
const MAX_NUMBERED_TRAIL = 200;

export class Player {
  /** @type {CaseView | undefined} */
  #view;
  /** @type {SearchView | null} */
  #search = null;
  /** How many steps are done. The last position is always the end of the search. */
  #position = 0;
  /** @type {number | undefined} */
  #animation;
  #slider = find("#position", HTMLInputElement);
  #switches = [...byId("search").querySelectorAll("input")].filter(
    ({ type }) => type === "checkbox",
  );

  constructor() {
    /** @type {[id: string, key: string, action: () => void][]} */
    const controls = [
      [
        "to-start",
        "Home",
        () => {
          this.#jumpTo(0);
        },
      ],
      [
        "step-back",
        "ArrowLeft",
        () => {
          this.#jumpTo(this.#position - 1);
        },
      ],
      [
        "play",
        " ",
        () => {
          this.#playOrPause();
        },
      ],
      [
        "step-forward",
        "ArrowRight",
        () => {
          this.#jumpTo(this.#position + 1);
        },
      ],
      [
        "to-end",
        "End",
        () => {
          this.#jumpTo(Infinity);
        },
      ],
    ];
    for (const [id, , action] of controls) onClick(id, action);
    document.addEventListener("keydown", (event) => {
      const action = controls.find(([, key]) => key === event.key)?.[2];
      const usersOfKey = event.key === " " ? "button, select, [type=checkbox]" : "select";
      const isTaken = event.target instanceof Element && event.target.matches(usersOfKey);
      if (!action || isTaken || hasCommandKey(event) || currentTab() !== "search") return;
      event.preventDefault();
      action();
    });
    // VS Code's panel has no room for what each prune does, so it is a tooltip too.
    for (const label of byId("search").querySelectorAll("label")) {
      label.title = find("small", HTMLElement, label).textContent;
    }
    this.#slider.addEventListener("input", () => {
      this.#jumpTo(this.#slider.valueAsNumber);
    });
    for (const toggle of this.#switches)
      toggle.addEventListener("change", () => {
        this.#jumpTo(0);
      });
  }

  /**
   * Starts again with another search, or with none while it is being run.
   * @param {CaseView | undefined} view
   * @param {SearchView | null} search
   */
  load(view, search) {
    this.#view = view;
    this.#search = search;
    this.#jumpTo(0);
  }

  /**
   * Keeps its place, after the same maze was drawn again.
   * @param {CaseView} view
   */
  redraw(view) {
    this.#view = view;
    this.#draw();
  }

  pause() {
    this.#jumpTo(this.#position);
  }

  #chosenPrunes() {
    return this.#switches.reduce(
      (sum, { checked, value }) => sum + (checked ? Number(value) : 0),
      0,
    );
  }

  /** @returns {Recording | string | undefined} A string says why the search never starts. */
  #resultWith(prunes = this.#chosenPrunes()) {
    const choice = this.#search?.choices[prunes];
    if (!choice) return undefined;
    return "rejection" in choice ? choice.rejection : this.#search?.recordings[choice.recording];
  }

  #lastPosition() {
    const result = this.#resultWith();
    if (typeof result !== "object") return 0;
    // An escape is itself a step. Every other ending needs a position of its own.
    const endsOnLastStep = result.escape !== null && result.totalSteps === result.firstSteps.length;
    return result.firstSteps.length + (endsOnLastStep || result.totalSteps === 0 ? 0 : 1);
  }

  /** @param {number} position */
  #jumpTo(position) {
    if (this.#animation !== undefined) cancelAnimationFrame(this.#animation);
    this.#animation = undefined;
    this.#position = Math.max(0, Math.min(position, this.#lastPosition()));
    this.#draw();
  }

  #playOrPause() {
    if (this.#animation !== undefined) {
      this.pause();
      return;
    }
    if (this.#position === this.#lastPosition()) this.#position = 0;
    // Play stops at the last recorded step. The user decides whether to jump over the rest.
    const result = this.#resultWith();
    const recorded =
      typeof result === "object" && isPartlyRecorded(result) ? result.firstSteps.length : 0;
    const stop = this.#position < recorded ? recorded : this.#lastPosition();
    let stepsDue = 1;
    let lastTime = performance.now();
    const advance = () => {
      const now = performance.now();
      const stepsPerSecond = Number(find("#speed", HTMLSelectElement).value);
      // A hidden tab gets no frames, and should not catch up afterwards.
      stepsDue += (Math.min(now - lastTime, 250) / 1000) * stepsPerSecond;
      lastTime = now;
      const steps = Math.floor(stepsDue);
      stepsDue -= steps;
      if (this.#position + steps >= stop) {
        this.#jumpTo(stop);
        return;
      }
      this.#animation = requestAnimationFrame(advance);
      this.#position += steps;
      if (steps > 0) this.#draw();
    };
    advance();
  }

  #draw() {
    const result = this.#resultWith();
    const view = this.#view;
    byId("search").setAttribute("aria-busy", String(result === undefined));
    if (!view?.picture) return;
    if (result === undefined) {
      byId("event").className = "";
      setText("event", "Running the search…");
      return;
    }
    const last = this.#lastPosition();
    const isAtEnd = this.#position === last;
    const moment = momentAt(view.picture, view.verdict, result, isAtEnd ? "end" : this.#position);
    drawMoment(moment);
    const isPlaying = this.#animation !== undefined;
    byId("event").className = moment.tone;
    byId("event").setAttribute("aria-live", isPlaying ? "off" : "polite");
    setText("event", moment.text);
    setText("seconds-used", `${moment.trail.length - 1} of ${view.picture.seconds}`);
    setText("cells-entered", withCommas(moment.cellsEntered));
    showSteps(result, isAtEnd ? "end" : this.#position);

    this.#slider.max = String(last);
    this.#slider.value = String(this.#position);
    setText("play", isPlaying ? "Pause" : "Play");
    setEnabled("play", last > 0);
    for (const id of ["to-start", "step-back"]) setEnabled(id, this.#position > 0);
    for (const id of ["step-forward", "to-end"]) setEnabled(id, !isAtEnd);
    this.#showCosts();
  }

  #showCosts() {
    /** @param {Recording | string | undefined} result */
    const cellsOf = (result) => (typeof result === "object" ? result.cellsEntered : 0);
    const most = cellsOf(this.#resultWith(0));
    for (const row of document.querySelectorAll(".costs > *")) {
      if (!(row instanceof HTMLElement)) continue;
      const result = this.#resultWith(Number(row.dataset.prunes ?? this.#chosenPrunes()));
      const over = typeof result === "object" && result.totalSteps === null ? "over " : "";
      const output = find("output", HTMLOutputElement, row);
      const text = over + withCommas(cellsOf(result));
      if (output.value !== text) output.value = text;
      row.style.setProperty("--share", String(cellsOf(result) / most));
    }
  }
}

/** @param {Recording} recording */
function isPartlyRecorded({ firstSteps, totalSteps }) {
  return totalSteps !== firstSteps.length;
}

/**
 * @param {Picture} picture
 * @param {string} verdict
 * @param {Recording | string} result
 * @param {number | "end"} position
 */
function momentAt(picture, verdict, result, position) {
  if (typeof result === "string") return rejected(picture, result);
  if (position === "end") return atEnd(picture, result, verdict);
  return afterSteps(picture, result, position);
}

/**
 * @param {Recording | string} result
 * @param {number | "end"} position
 */
function showSteps(result, position) {
  const recording = typeof result === "object" ? result : undefined;
  const total = recording ? recording.totalSteps : 0;
  const done = position === "end" ? total : position;
  const ofTotal = total === null ? "" : ` of ${withCommas(total)}`;
  setText("step", done === null ? "stopped" : withCommas(done) + ofTotal);
  if (!recording || !isPartlyRecorded(recording)) {
    setText("more-steps", "");
    return;
  }
  const shown = recording.firstSteps.length;
  // Each cell after S takes a step, so a search that was stopped has at least this many.
  const atLeast = `over ${withCommas(recording.cellsEntered - shown - 1)}`;
  const more = total === null ? atLeast : withCommas(total - shown);
  const first = counted(shown, "step");
  setText("more-steps", `You can watch the first ${first} of the search. There are ${more} more.`);
}

/** @param {Moment} moment */
function drawMoment(moment) {
  const { trail, blockedDirection } = moment;
  const dog = dogOf(moment);
  const points = trail.map(({ row, column }) => `${column + 0.5},${row + 0.5}`).join(" ");
  const numbered = trail.length <= MAX_NUMBERED_TRAIL ? trail.slice(1, -1) : [];
  part("below").replaceChildren(
    ...(moment.turnsBack ? [square(dog, "refused", 0.03)] : []),
    shape("polyline", { class: "visited", points }),
    shape("polyline", { class: "trail", points }),
    shape("g", { class: "footprints" }, ...numbered.map((cell, at) => footprint(cell, at + 1))),
  );
  const face = find(".dog", SVGElement, find("#dog", HTMLTemplateElement).content).cloneNode(true);
  part("above").replaceChildren(
    shape("g", { transform: centredOn(dog) }, face),
    ...(blockedDirection === undefined ? [] : [barrier(dog, blockedDirection)]),
  );
  byId("board").classList.toggle("escaped", moment.tone === "yes");
}

/**
 * @param {Cell} cell
 * @param {number} second
 */
function footprint(cell, second) {
  const number = shape("text", { y: 4, transform: "scale(0.025)" }, String(second));
  return shape("g", { transform: centredOn(cell) }, shape("circle", { r: 0.26 }), number);
}

/**
 * A bar across the side of the cell that the dog cannot pass.
 * @param {Cell} cell
 * @param {number} direction
 */
function barrier(cell, direction) {
  const { row, column } = neighbour({ row: 0, column: 0 }, direction);
  const [x, y] = [column / 2, row / 2];
  const d = `M${x - 0.7 * y} ${y - 0.7 * x}L${x + 0.7 * y} ${y + 0.7 * x}`;
  return shape("path", { class: "barrier", transform: centredOn(cell), d });
}
