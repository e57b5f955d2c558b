import assert from "node:assert/strict";
import { sample } from "./session.js";
import { suite } from "./suite.js";
import { eventually } from "./window.js";

const test = suite();
const VERDICTS = /#1 NO[^]*#2 YES/;
const onePath = sample.replace("..X.\n...D", "X.X.\nX..D");

test("verdicts, hover, squiggle and counts follow typing", { "a.maze": sample }, async (code) => {
  await code.shows("hint", VERDICTS);
  await code.shows("hint", /└─+D/);
  await code.status("1 YES · 1 NO");

  await code.goTo(7, 1);
  await code.hoverAtCursor(/Case 2: YES.*Parity/s);
  await code.press("Escape");
  await code.hoverOverHint(/#1\sNO/, /Case 1: NO/);

  await code.goTo(8, 5);
  await code.type(".");
  await code.sees(".squiggly-error");
  await code.status("1 broken");
  await code.press("Backspace");
  await code.loses(".squiggly-error");
  await code.status("1 YES · 1 NO");

  await code.command("Restart Server");
  await code.command("Maze: Show Log");
  await code.sees(".part.panel", /Starting[^]*Starting/);
  await code.shows("hint", VERDICTS);
});

test("the path on the grid steps aside, and toggles", { "a.maze": onePath }, async (code) => {
  await code.shows("overlay", /┐\n│\n└─/);
  await code.goTo(8, 2);
  await code.hides("overlay", /\S/);
  await code.goTo(2, 2);
  await code.shows("overlay", /┐\n│\n└─/);
  await code.command("Toggle Path on the Grid");
  await code.hides("overlay", /\S/);
  await code.command("Toggle Path on the Grid");
  await code.shows("overlay", /┐\n│\n└─/);
});

const long = { "a.maze": "2 2 2\nSX\nXD\n".repeat(40) + onePath };
test("the path follows a slow scroll down a long file", long, async (code) => {
  await code.shows("hint", /#1 NO/);
  await code.page.locator(".editor-instance").hover();
  await eventually(async () => {
    await code.page.mouse.wheel(0, 200);
    assert.match(await code.lines("text"), /0 0 0/);
  });
  await code.shows("overlay", /┐\n│\n└─/);
});

test("settings apply at once", { "a.maze": sample }, async (code) => {
  await code.shows("overlay", /└/);
  await code.sees(".codelens-decoration", /\d+ of \d+/);
  code.configure({ "maze.overlay": false, "maze.hints.path": false, "maze.lens": false });
  await code.hides("overlay", /\S/);
  await code.hides("hint", /└/);
  await code.loses(".codelens-decoration");
  await code.shows("hint", VERDICTS);
});

const wide = `2 30 30\nS${".".repeat(29)}\n${"X".repeat(29)}D\n0 0 0\n`;
test("a wide path is not cut short", { "a.maze": wide }, (code) => code.shows("hint", /S─{57}┐/));

test("a quick fix mends a cell", { "a.maze": "2 2 2\nS.\n#D\n0 0 0\n" }, async (code) => {
  await code.sees(".squiggly-error");
  await code.goTo(3, 1);
  await code.quickFix(/Replace.*X/);
  await code.shows("text", /^2 2 2\nS\.\nXD\n/);
  await code.shows("hint", /#1 YES/);
});

const windows = `\ufeff${sample.replaceAll("\n", "\r\n")}`;
test("a quick fix mends CRLF and a byte order mark", { "a.maze": windows }, async (code) => {
  await code.sees(".squiggly-warning");
  await code.goTo(1, 6);
  await code.quickFix(/LF/);
  await code.loses(".squiggly-warning");
  await code.status(/^\s*UTF-8\s*$/);
  await eventually(() => assert.equal(code.read("a.maze"), sample));
});

const crlf = sample.replaceAll("\n", " \r\n");
test("formatting mends line ends too", { "a.maze": crlf }, async (code) => {
  await code.sees(".squiggly-warning");
  await code.command("Format Document");
  await code.loses(".squiggly-warning");
  await code.status(/^\s*LF\s*$/);
});

test("the lens and a command add cases", { "a.maze": sample }, async (code) => {
  const lens = await code.sees(".codelens-decoration a", /\d+ of \d+/);
  await lens.click();
  await (await code.sees(".notification-toast .monaco-button", /^Add/)).click();
  await code.sees(".codelens-decoration", /\b(\d+) of \1 /);

  const countOfYes = async () => parseInt(await (await code.status(/\d YES/)).innerText());
  const before = await countOfYes();
  await code.command("Maze: Add Cases");
  await code.take(await code.sees(".action-widget .monaco-list-row", /random YES/));
  await eventually(async () => assert.equal(await countOfYes(), before + 1));
});

test("an untitled document gets a grid and a verdict", { "a.txt": "" }, async (code) => {
  await code.command("File: New Untitled Text File");
  await code.sees(".tab.active", "Untitled-1");
  await code.command("Change Language Mode");
  await code.sees(".quick-input-list", "Batch");
  await code.type("Maze");
  await (await code.sees(".quick-input-list .monaco-list-row", "(maze)")).click();
  await code.status("0 YES");
  await code.type("2 3 3\n");
  await code.complete(/grid/i);
  await code.shows("text", /^2 3 3\nS\.\.\n\.\.D/);
  await code.shows("hint", /#1 YES/);
  await code.status("1 YES");
});

const noBinary = {
  "a.maze": sample,
  ".vscode/settings.json": '{ "maze.serverPath": "[absent](command:maze.restart)" }',
};
test("a missing binary gives one plain message, until corrected", noBinary, async (code) => {
  await code.notification(/Cannot start .*absent.*no such file.*maze\.serverPath/);
  const toasts = code.page.locator(".notification-toast", { hasText: /maze/i });
  assert.equal(await toasts.count(), 1);
  assert.equal(await toasts.locator(".notification-list-item-message a").count(), 0);
  code.configure({});
  await code.shows("hint", VERDICTS);
});
