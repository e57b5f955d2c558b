// The tests of the page in VS Code's panel. They share the VS Code of pictures.test.js.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { Panel } from "./panel.js";
import { eventually } from "./window.js";

const FIRST = "2 2 2\nS.\nXD\n";
const files = { "a.maze": `${FIRST}3 3 4\nS..\n...\n..D\n0 0 0\n` };

/** Waits until the second case has this header and these rows, which `/` divides. */
function hasText(code, text) {
  const expected = `${FIRST}${text.replaceAll("/", "\n")}\n0 0 0\n`;
  return eventually(async () => assert.equal(await code.lines("text"), expected));
}

async function drawsWithMouseAndKeys(code) {
  const panel = await Panel.open(code);
  await code.goTo(6, 3);
  await panel.says("case-title", "Case 2 of 2");
  await panel.frame.locator('.cursor[x="2"][y="1"]').waitFor();

  await code.press("ControlOrMeta+2");
  await panel.frame.locator("#board:focus").waitFor();
  await code.press("Space");
  await hasText(code, "3 3 4/S../..X/..D");

  await panel.drag([1, 0], [1, 2]);
  await hasText(code, "3 3 4/S../XXX/..D");
  await panel.says("verdict", "NO");
  await code.press("ControlOrMeta+z");
  await hasText(code, "3 3 4/S../..X/..D");
  await panel.says("verdict", "YES");
  await panel.frame.locator("#board:focus").waitFor();
  await code.press("Space");
  await hasText(code, "3 3 4/S../.../..D");

  // These do not wait for one another, and none may be lost.
  for (const cell of [
    [2, 0],
    [1, 1],
    [2, 0],
  ]) {
    await panel.drag(cell);
  }
  await panel.drag([2, 2], [1, 2], [0, 2]);
  await hasText(code, "3 3 4/S.D/.X./...");
  await panel.says("summary", "gap");
  await panel.frame.getByRole("button", { name: "T = 4: NO, in a gap" }).waitFor();
  await panel.click("T = 6: YES");
  await panel.click("Add a row");
  await panel.click("Remove the last column");
  await hasText(code, "4 2 6/SD/.X/../..");
  await panel.click("Undo");
  await hasText(code, "4 3 6/S.D/.X./.../...");
  await panel.says("verdict", "YES");

  await panel.frame.locator("#board").focus();
  await code.press("ArrowUp", "ArrowLeft", "ArrowLeft", "ArrowDown", "s", "ArrowDown", "Space");
  await code.press("ArrowDown", "Shift+ArrowRight", "d", "+", "c");
  await hasText(code, "4 4 7/..../SX../X.../XD..");
  await code.press("ArrowUp", "Shift+R");
  await hasText(code, "3 4 7/..../SX../XD..");

  await panel.says("verdict", "NO");
  await panel.click("T = 8: YES");
  await panel.click("Search");
  await panel.says("seconds-used", "0 of 8");
  await panel.click("Jump to the end");
  await panel.says("event", "The answer is YES");
  await code.press("ControlOrMeta+s");
  await eventually(() => assert.match(code.read("a.maze"), /3 4 8/));
  const args = ["show", "--case", "2", code.path("a.maze")];
  const shown = execFileSync(process.env.MAZE_LSP_BINARY, args, { encoding: "utf8" });
  await panel.says("cells-entered", new RegExp(`^${/no prunes +(\d+)/.exec(shown)[1]}$`));
}

async function save(code, format, name) {
  await code.command("Save Picture...");
  const entry = code.page.locator(".quick-input-list .monaco-list-row", { hasText: format });
  await code.take(entry.first());
  await code.sees(".quick-input-title", "Save Picture");
  const field = code.page.locator(".quick-input-box input");
  await eventually(async () => assert.ok((await field.inputValue()).endsWith(name)));
  await code.press("Enter");
  await code.notification(`Saved ${name}`);
  return fs.readFileSync(code.path(name));
}

async function savesComesBackAndCloses(code) {
  await code.shows("hint", /#2 /);
  await code.goTo(5, 1);
  assert.match(String(await save(code, "SVG picture", "a-2.svg")), /^<svg.*Case 2: YES/s);
  assert.match(String(await save(code, "page of the file", "a.html")), /"opensAt":2/);
  const png = await save(code, "PNG picture", "a-2.png");
  assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16)], ["PNG", 880]);

  const panel = new Panel(code);
  const paper = () =>
    panel.frame.locator("body").evaluate((body) => getComputedStyle(body).backgroundColor);
  for (const [theme, colour] of [
    ["Dark Modern", "rgb(31, 31, 31)"],
    ["Light Modern", "rgb(255, 255, 255)"],
  ]) {
    code.configure({ "workbench.colorTheme": theme });
    await eventually(async () => assert.equal(await paper(), colour));
  }

  await panel.click("Search");
  await panel.says("seconds-used", "0 of 4");
  // VS Code restores no editors if its address names a file to open.
  await code.page.evaluate(() => history.replaceState(null, "", location.href.split("&")[0]));
  await Promise.all([code.page.waitForEvent("load"), code.command("Reload Window")]);
  await panel.says("event", "The dog must reach D");

  await (await code.sees(".tab", /^a\.maze/)).click({ button: "middle" });
  await code.loses(".tab");
}

export function addPageTests(test) {
  test("the page draws a case with the mouse and the keys", files, drawsWithMouseAndKeys);
  test("the page is saved, comes back and closes with its file", files, savesComesBackAndCloses);
}
