// The page inside VS Code, where the extension sends it the case at the cursor.
/** @import { FromPanel, LiveCase, PanelState, Place, ToPanel } from "./types" */
import { byId, onClick, setText } from "./dom.js";
import { Gestures } from "./gestures.js";
import { Player } from "./player.js";
import { currentTab, enableCaseButtons, showCase, showNoCase, startTabs } from "./view.js";

/**
 * @typedef {object} Host
 * @property {(message: FromPanel) => void} postMessage
 * @property {() => PanelState | undefined} getState
 * @property {(state: PanelState) => void} setState
 */

/** Twice the SVG's size is sharp on a slide. Browsers refuse a canvas that is much larger than this. */
const PNG_SCALE = 2;
const MAX_PNG_SIDE = 8000;

export class Panel {
  #host;
  #player = new Player();
  #gestures;
  #gesturesSent = 0;
  /** The newest message about the case, while it cannot be shown yet. @type {ToPanel | undefined} */
  #waiting;
  /** @type {{ place: Place, live: LiveCase } | undefined} */
  #shown;
  /** The grid and T whose search the player has, or has asked for. */
  #searchedMaze = "";

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    document.body.classList.add("editor");
    setText("answer-tab", "Draw");
    this.#gestures = new Gestures(
      (gesture) => {
        if (!this.#shown) return;
        this.#gesturesSent++;
        document.body.classList.add("changed");
        host.postMessage({ type: "gesture", place: this.#shown.place, gesture });
      },
      () => {
        this.#showWaiting();
      },
    );
    startTabs(host.getState()?.tab ?? "answer", () => {
      this.#player.pause();
      this.#rememberAndSearch();
    });
    onClick("previous-case", () => {
      host.postMessage({ type: "previousCase" });
    });
    onClick("next-case", () => {
      host.postMessage({ type: "nextCase" });
    });
    onClick("undo", () => {
      host.postMessage({ type: "undo" });
    });
    onClick("save-picture", () => {
      host.postMessage({ type: "savePicture" });
    });
    document.addEventListener("keydown", (event) => {
      this.#passOnShortcut(event);
    });
    window.addEventListener("message", (/** @type {MessageEvent<ToPanel>} */ { data }) => {
      this.#receive(data);
    });
    window.addEventListener("focus", () => {
      if (document.activeElement === document.body) byId("board").focus({ preventScroll: true });
    });
    host.postMessage({ type: "ready" });
  }

  /**
   * VS Code would apply undo, redo and save to the panel itself, where they do nothing.
   * @param {KeyboardEvent} event
   */
  #passOnShortcut(event) {
    /** @type {Record<string, "undo" | "redo" | "saveFile" | undefined>} */
    const shortcuts = event.shiftKey ? { z: "redo" } : { z: "undo", y: "redo", s: "saveFile" };
    const type = shortcuts[event.key.toLowerCase()];
    if (!type || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    this.#host.postMessage({ type });
  }

  /** @param {ToPanel} message */
  #receive(message) {
    if (message.type === "makePng") {
      void pngOf(message.svg).then((base64) => {
        this.#host.postMessage({ type: "png", base64 });
      });
    } else if (message.type === "search") {
      const isWanted = message.maze === this.#searchedMaze;
      if (isWanted) this.#player.load(this.#shown?.live.view, message.search);
    } else {
      this.#waiting = message;
      this.#showWaiting();
    }
  }

  /** A picture from before the last gesture is skipped, because it would undo that gesture on screen. */
  #showWaiting() {
    const message = this.#waiting;
    if (message?.type !== "case" && message?.type !== "noCase") return;
    if (this.#gestures.isDragging || message.gesturesDone < this.#gesturesSent) return;
    this.#waiting = undefined;
    if (message.type === "case") {
      this.#show(message.place, message.live);
    } else {
      this.#shown = undefined;
      this.#searchedMaze = "";
      this.#player.load(undefined, null);
      this.#gestures.load(null);
      showNoCase(message.reason);
    }
    document.body.classList.remove("changed");
  }

  /**
   * @param {Place} place
   * @param {LiveCase} live
   */
  #show(place, live) {
    const { view, caseCount, cursor } = live;
    const before = this.#shown?.live;
    this.#shown = { place, live };
    const isSame =
      JSON.stringify([view, caseCount]) === JSON.stringify([before?.view, before?.caseCount]);
    if (!isSame || document.body.classList.contains("changed")) {
      showCase(view, caseCount, "button");
      enableCaseButtons(view.number > 1, view.number < caseCount);
      this.#gestures.load(view.picture);
      if (mazeOf(live) !== this.#searchedMaze) this.#searchedMaze = "";
      if (this.#searchedMaze) this.#player.redraw(view);
      else this.#player.load(view, null);
    }
    // The frame stays where the user put it in the panel, until they move the cursor in the text.
    const hasMoved =
      JSON.stringify([view.number, cursor]) !==
      JSON.stringify([before?.view.number, before?.cursor]);
    if (hasMoved && !document.hasFocus()) this.#gestures.markCell(cursor);
    this.#rememberAndSearch();
  }

  /** A search can take a second, so it is run only when its tab is open. */
  #rememberAndSearch() {
    if (!this.#shown) return;
    const { place, live } = this.#shown;
    this.#host.setState({ uri: place.uri, tab: currentTab() });
    if (currentTab() !== "search" || !live.view.picture || this.#searchedMaze) return;
    this.#searchedMaze = mazeOf(live);
    this.#host.postMessage({ type: "wantSearch", maze: this.#searchedMaze });
  }
}

/**
 * The case as the judge writes it.
 * @param {LiveCase} live
 */
function mazeOf({ view: { picture } }) {
  if (!picture) return "";
  const { rows, seconds } = picture;
  return [`${rows.length} ${rows[0]?.length ?? 0} ${seconds}`, ...rows].join("\n");
}

/**
 * @param {string} svg
 * @returns {Promise<string | null>} In base 64, or `null` if the browser cannot make it.
 */
async function pngOf(svg) {
  try {
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    await image.decode();
    const scale = Math.min(PNG_SCALE, MAX_PNG_SIDE / Math.max(image.width, image.height));
    const canvas = document.createElement("canvas");
    canvas.width = image.width * scale;
    canvas.height = image.height * scale;
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas.toDataURL("image/png").split(",")[1] || null;
  } catch {
    return null;
  }
}
