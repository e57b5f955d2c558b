// A case's verdict, picture, legend and strip of T, and the two tabs.
/** @import { CaseView, Picture, Tab } from "./types" */
import { showBoard } from "./board.js";
import { byId, onClick, setEnabled, setText } from "./dom.js";

/** @type {Record<string, string>} */
const MARK_NAMES = { y: "YES", n: "NO", g: "NO, in a gap", u: "not known" };

/**
 * @param {CaseView} view
 * @param {number} caseCount
 * @param {"button" | "span"} stripTag Buttons where T can be changed.
 */
export function showCase({ number, verdict, summary, picture }, caseCount, stripTag) {
  byId("no-case").hidden = true;
  byId("header").hidden = false;
  byId("main").hidden = !picture;
  setText("case-title", `Case ${number} of ${caseCount}`);
  setText("verdict", verdict);
  byId("verdict").className = verdict.toLowerCase();
  setText("door-time", picture ? `T = ${picture.seconds}` : "");
  setText("summary", summary);
  if (!picture) return;
  showBoard(picture);
  showLegend(picture);
  showStrip(picture, stripTag);
}

/** @param {string} reason */
export function showNoCase(reason) {
  setText("no-case", reason);
  byId("no-case").hidden = false;
  byId("header").hidden = true;
  byId("main").hidden = true;
}

/**
 * @param {boolean} hasPrevious
 * @param {boolean} hasNext
 */
export function enableCaseButtons(hasPrevious, hasNext) {
  setEnabled("previous-case", hasPrevious);
  setEnabled("next-case", hasNext);
}

/** @param {Picture} picture */
function showLegend({ legend }) {
  const items = legend.map(({ svg, meaning }) => {
    const item = document.createElement("li");
    item.innerHTML = svg;
    item.append(meaning);
    return item;
  });
  byId("legend").replaceChildren(...items);
}

/**
 * @param {Picture} picture
 * @param {string} tag
 */
function showStrip({ strip: { first, marks }, seconds }, tag) {
  const strip = byId("strip");
  const hadFocus = document.hasFocus() && strip.contains(document.activeElement);
  const values = Array.from(marks, (mark, index) => {
    const value = marked(tag, mark, String(first + index));
    value.title = `T = ${first + index}: ${MARK_NAMES[mark] ?? ""}`;
    value.setAttribute("aria-label", value.title);
    if (tag === "button") value.tabIndex = first + index === seconds ? 0 : -1;
    return value;
  });
  strip.replaceChildren(...values);
  const names = Object.entries(MARK_NAMES).filter(([mark]) => marks.includes(mark));
  byId("strip-legend").replaceChildren(...names.map(([mark, name]) => marked("li", mark, name)));

  const current = values[seconds - first];
  current?.setAttribute("aria-current", "true");
  if (hadFocus) current?.focus({ preventScroll: true });
  scrollStripToCurrent();
}

function scrollStripToCurrent() {
  const strip = byId("strip");
  const current = strip.querySelector("[aria-current]");
  if (!(current instanceof HTMLElement)) return;
  const left = current.offsetLeft - strip.scrollLeft;
  const isInView = left >= 0 && left + current.offsetWidth <= strip.clientWidth;
  if (!isInView) strip.scrollLeft = current.offsetLeft - strip.clientWidth / 2;
}

/**
 * @param {string} tag
 * @param {string} mark
 * @param {string} text
 */
function marked(tag, mark, text) {
  const element = document.createElement(tag);
  element.dataset.mark = mark;
  element.textContent = text;
  return element;
}

/** @returns {Tab} */
export function currentTab() {
  return document.body.dataset.tab === "search" ? "search" : "answer";
}

/**
 * @param {Tab} first
 * @param {() => void} onChange
 */
export function startTabs(first, onChange) {
  /** @type {Tab[]} */
  const tabs = ["answer", "search"];
  /** @param {Tab} chosen */
  const choose = (chosen) => {
    document.body.dataset.tab = chosen;
    for (const tab of tabs) byId(`${tab}-tab`).setAttribute("aria-pressed", String(tab === chosen));
    scrollStripToCurrent();
  };
  choose(first);
  for (const tab of tabs) {
    onClick(`${tab}-tab`, () => {
      choose(tab);
      onChange();
    });
  }
}
