// The maze's picture. maze-lsp draws it, and the player and the editor add layers to it.
/** @import { Cell, Picture } from "./types" */
import { byId, find, shape } from "./dom.js";

/** The side of a cell in the picture's units. In the layers it is 1. */
const CELL = 40;

/** @param {Picture} picture */
export function showBoard(picture) {
  const board = byId("board");
  board.innerHTML = picture.svg;
  board.style.setProperty("--rows", String(picture.rows.length));
  board.style.setProperty("--columns", String(columnCount(picture)));
  /** @param {string} name */
  const newLayer = (name) => shape("g", { class: name, transform: `scale(${CELL})` });
  part("walls").after(newLayer("strokes"));
  part("ends").before(newLayer("search below"));
  part("ends").after(newLayer("search above"), newLayer("handles"));
}

/** @param {"walls" | "strokes" | "below" | "ends" | "S" | "D" | "above" | "handles"} name */
export function part(name) {
  return find(`#board .${name}`, SVGGraphicsElement);
}

/**
 * @param {"S" | "D"} symbol
 * @param {Cell} cell
 */
export function moveLetter(symbol, { row, column }) {
  part(symbol).setAttribute(
    "transform",
    `translate(${(column + 0.5) * CELL} ${(row + 0.5) * CELL})`,
  );
}

/**
 * @param {PointerEvent} event
 * @returns {Cell} It may be outside the grid.
 */
export function cellUnder({ clientX, clientY }) {
  const toCells = part("handles").getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toCells);
  return { row: Math.floor(y), column: Math.floor(x) };
}

/** @param {Picture} picture */
export function columnCount(picture) {
  return picture.rows[0]?.length ?? 0;
}

/**
 * @param {Picture} picture
 * @param {"S" | "D"} symbol
 * @returns {Cell}
 */
export function cellOf(picture, symbol) {
  const index = picture.rows.join("").indexOf(symbol);
  return { row: Math.floor(index / columnCount(picture)), column: index % columnCount(picture) };
}

/**
 * @param {Cell} cell
 * @param {number} direction Up, down, left and right are 0 to 3.
 * @returns {Cell}
 */
export function neighbour({ row, column }, direction) {
  const change = direction % 2 === 0 ? -1 : 1;
  return direction < 2 ? { row: row + change, column } : { row, column: column + change };
}

/**
 * @param {Cell} cell
 * @param {string} className
 * @param {number} inset
 */
export function square({ row, column }, className, inset = 0) {
  const side = 1 - 2 * inset;
  const place = { x: column + inset, y: row + inset, width: side, height: side };
  return shape("rect", { class: className, ...place });
}

/** @param {Cell} cell */
export function centredOn({ row, column }) {
  return `translate(${column + 0.5} ${row + 0.5})`;
}
