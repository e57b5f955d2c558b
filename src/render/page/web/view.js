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
 * @param {"button" | "span"} tag
 */
function showStrip({ strip: { first, marks }, seconds }, tag) {
  const strip = byId("strip");
  const hadFocus = document.hasFocus() && strip.contains(document.activeElement);
  // The elements are kept, because a click on one that is replaced under the mouse is lost.
  while (strip.children.length > marks.length) strip.lastElementChild?.remove();
  while (strip.children.length < marks.length) strip.append(document.createElement(tag));
  const values = [...strip.querySelectorAll(tag)];
  for (const [index, value] of values.entries()) {
    const isCurrent = first + index === seconds;
    label(value, marks.charAt(index), String(first + index));
    value.title = `T = ${first + index}: ${MARK_NAMES[marks.charAt(index)] ?? ""}`;
    value.setAttribute("aria-label", value.title);
    value.setAttribute("aria-current", String(isCurrent));
    if (tag === "button") value.tabIndex = isCurrent ? 0 : -1;
  }
  const names = Object.entries(MARK_NAMES).filter(([mark]) => marks.includes(mark));
  byId("strip-legend").replaceChildren(
    ...names.map(([mark, name]) => label(document.createElement("li"), mark, name)),
  );

  if (hadFocus) values[seconds - first]?.focus({ preventScroll: true });
  scrollStripToCurrent();
}

function scrollStripToCurrent() {
  const strip = byId("strip");
  const current = strip.querySelector("[aria-current=true]");
  if (!(current instanceof HTMLElement)) return;
  const left = current.offsetLeft - strip.scrollLeft;
  const isInView = left >= 0 && left + current.offsetWidth <= strip.clientWidth;
  if (!isInView) strip.scrollLeft = current.offsetLeft - strip.clientWidth / 2;
}

/**
 * @param {HTMLElement} element
 * @param {string} mark
 * @param {string} text
 */
function label(element, mark, text) {
  element.dataset.mark = mark;
  if (element.textContent !== text) element.textContent = text;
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
