import assert from "node:assert/strict";
import fs from "node:fs";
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
  await code.hoverAtCursor(/Case 2: YES.*Parity/is);
  await code.press("Escape");
  await code.hoverOverHint(/#1\sNO/, /Case 1: NO/);
  assert.doesNotMatch(await code.page.locator("body").innerText(), /Go to Definition/i);

  await code.goTo(8, 5);
  await code.type(".");
  await code.sees(".squiggly-error");
  await code.status("1 INVALID");
  await code.press("Backspace");
  await code.loses(".squiggly-error");
  await code.status("1 YES · 1 NO");

  await code.command("Maze: Write Answers File");
  await code.command("Maze: Show Log");
  await code.sees(".part.panel .view-line", /\[info\]\srunning\smaze-lsp.writeAnswers/);
  assert.doesNotMatch(await code.page.locator(".part.panel").innerText(), /\[error\]|INFO/);
  await code.command("Restart Server");
  await code.sees(".part.panel", /shutdown[^]*Starting/);
  await code.shows("hint", VERDICTS);
});

test("the path on the grid steps aside, and toggles", { "a.maze": onePath }, async (code) => {
  await code.shows("hint", /└─+D/);
  await code.hides("overlay", /\S/);
  await code.command("Toggle Path on the Grid");
  await code.shows("overlay", /┐\n│\n└─/);
  await code.hides("hint", /└/);
  await code.goTo(8, 2);
  await code.hides("overlay", /[┐└]/);
  await code.goTo(2, 2);
  await code.shows("overlay", /┐\n│\n└─/);
  await code.command("Toggle Path on the Grid");
  await code.hides("overlay", /\S/);
  await code.shows("hint", /└─+D/);
});

const long = {
  "a.maze": "2 2 2\nSX\nXD\n".repeat(40) + onePath,
  ".vscode/settings.json": '{ "maze.overlay": true }',
};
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
  await code.shows("hint", /└/);
  await code.sees(".codelens-decoration", /\d+ of \d+/);
  code.configure({ "maze.overlay": true });
  await code.shows("overlay", /└/);
  code.configure({ "maze.overlay": false, "maze.hints.path": false, "maze.lens": false });
  await code.hides("overlay", /\S/);
  await code.hides("hint", /└/);
  await code.loses(".codelens-decoration");
  await code.shows("hint", VERDICTS);
});

test("a quick fix corrects a cell", { "a.maze": "2 2 2\nS.\n#D\n0 0 0\n" }, async (code) => {
  await code.sees(".squiggly-error");
  await code.goTo(3, 1);
  await code.quickFix(/Replace.*X/);
  await code.shows("text", /^2 2 2\nS\.\nXD\n/);
  await code.shows("hint", /#1 YES/);
});

const windows = `\ufeff${sample.replaceAll("\n", "\r\n")}`;
test("a quick fix corrects CRLF and a byte order mark", { "a.maze": windows }, async (code) => {
  await code.sees(".squiggly-warning");
  await code.goTo(1, 6);
  await code.quickFix(/LF/);
  await code.loses(".squiggly-warning");
  await code.status(/^\s*UTF-8\s*$/);
  await eventually(() => assert.equal(code.read("a.maze"), sample));
});

const FORMAT_KEY = process.platform === "linux" ? "Control+Shift+I" : "Shift+Alt+F";
const untidy = {
  "a.maze": `\ufeff${sample.replaceAll("\n", " \r\n")}`,
  "only-the-mark.maze": `\ufeff${sample}`,
};
test("formatting corrects line ends and the mark, and saves nothing", untidy, async (code) => {
  await code.sees(".squiggly-warning");
  await code.press("End", "ArrowLeft", "Backspace", "7");
  await code.shows("hint", /#1 YES/);
  await code.press(FORMAT_KEY, "ArrowDown", "ArrowDown");
  await code.status(/^\s*LF\s*$/);
  await code.loses(".squiggly-warning");
  assert.equal(code.read("a.maze"), untidy["a.maze"]);
  await code.press("ControlOrMeta+s");
  await code.status(/^\s*UTF-8\s*$/);
  assert.equal(code.read("a.maze"), sample.replace("4 4 5", "4 4 7"));
  await code.press("ControlOrMeta+z");
  await code.status("CRLF");

  await code.openFile("only-the-mark.maze");
  await code.sees(".squiggly-warning");
  await code.command("Format Document");
  await code.sees(".tab.active.dirty");
  await code.loses(".squiggly-warning");
  assert.equal(code.read("only-the-mark.maze"), untidy["only-the-mark.maze"]);
  await code.press("ControlOrMeta+s");
  await code.status(/^\s*UTF-8\s*$/);
  assert.equal(code.read("only-the-mark.maze"), sample);

  code.configure({ "editor.formatOnSave": true, "maze.hints.verdict": false });
  await code.hides("hint", /#1/);
  await code.goTo(1, 5);
  await code.press("Delete", "7", "Space");
  await code.sees(".squiggly-warning");
  await code.press("ControlOrMeta+s");
  await eventually(() => {
    assert.equal(code.read("only-the-mark.maze"), sample.replace("4 4 5", "4 4 7"));
  });
});

const withAnswers = { "a.maze": sample, "a.ans": "NO\nYES\n" };
test("the audit's list and a command add cases", withAnswers, async (code) => {
  const openAudit = async () => {
    await (await code.sees(".codelens-decoration a", /\d+ of \d+/)).click();
    await code.sees(".quick-input-title", /\d+ of \d+/);
  };
  await openAudit();
  await code.page.locator(".quick-input-header .monaco-checkbox").click();
  await (await code.sees(".quick-input-list .monaco-list-row", "within-t-and-parity")).click();
  await (await code.sees(".quick-input-action .monaco-button", "OK")).click();
  await code.notification("Added 1 case");
  assert.equal(code.read("a.ans"), withAnswers["a.ans"]);
  await code.press("ControlOrMeta+s");
  await eventually(() => assert.equal(code.read("a.ans"), "NO\nYES\nNO\n"));

  await openAudit();
  await code.press("Enter");
  await code.notification(/Added \d+ cases/);
  await code.command("Maze: Show Wrong Solutions That Pass");
  await code.notification("reject every common solution");

  const countOfYes = async () => parseInt(await (await code.status(/\d YES/)).innerText());
  const before = await countOfYes();
  await code.command("Maze: Add Cases");
  await code.take(await code.sees(".action-widget .monaco-list-row", /random YES/));
  await eventually(async () => assert.equal(await countOfYes(), before + 1));
});

const openGrid = `S${".".repeat(300 * 300 - 2)}D`.replaceAll(/.{300}/g, "$&\n");
const hurried = {
  "a.maze": `300 300 80000\n${openGrid}0 0 0\n`,
  ".vscode/settings.json": '{ "maze.budgetMs": 1 }',
};
test("an UNKNOWN is a problem, and can be tried longer", hurried, async (code) => {
  await code.shows("hint", /#1 UNKNOWN/);
  await code.status("1 UNKNOWN");
  await code.quickFix(/Try longer/);
  await code.shows("hint", /#1 YES/);
  await code.status("1 YES");
});

const judged = {
  "data/1.in": sample,
  "2.in": sample,
  "Makefile.in": sample,
  "maze.toml": '[tests]\nfiles = ["data/*.in"]\n',
};
test("files that tests.files matches are mazes, while it does", judged, async (code) => {
  await code.shows("hint", VERDICTS);
  await code.status("1 YES · 1 NO");
  await code.openFile("Makefile.in");
  await code.openFile("2.in");
  await code.status("Plain Text");

  code.write("maze.toml", '[tests]\nfiles = ["[0-9].in"]\n');
  await code.shows("hint", VERDICTS);
  for (const name of ["Makefile.in", "data/1.in"]) {
    await code.openFile(name);
    await code.status("Plain Text");
    await code.hides("hint", /\S/);
  }
});

const twoProblems = { "sum/1.in": "1 2 3\n", "dog/1.in": sample };
test("without a maze.toml, another problem's 1.in is left alone", twoProblems, async (code) => {
  await code.status("Plain Text");
  // Files are judged in turn, so the first one has been once the second has verdicts.
  await code.openFile("dog/1.in");
  await code.shows("hint", VERDICTS);
  await code.status("1 YES · 1 NO");
  await code.page.locator(".tab", { hasText: "sum" }).click();
  await code.shows("text", /^1 2 3\n$/);
  await code.status("Plain Text");
  await code.hides("hint", /\S/);
  await code.sees('.statusbar-item [aria-label*="No Problems"]');
});

// As under \\wsl$, the server spells the `$` in the folder's name otherwise than VS Code does.
const respelled = {
  "a.maze": sample,
  "server.mjs": fs.readFileSync(`${import.meta.dirname}/respelling-server.mjs`),
  ".vscode/settings.json": '{ "maze.serverPath": "./server.mjs", "maze.overlay": true }',
};
test("counts and the path do not depend on how a URI is spelled", respelled, async (code) => {
  await code.status("1 YES · 1 NO");
  await code.goTo(6, 5);
  await code.press("Delete", "6");
  await code.status("0 YES · 2 NO");
  await code.press("Backspace", "5", "ControlOrMeta+Home");
  await code.shows("overlay", /└/);
  assert.match(code.read("respelled"), /my%20\$/);
});

test("an untitled document gets a grid and a verdict", { "a.txt": "" }, async (code) => {
  await code.command("File: New Untitled Text File");
  await code.sees(".tab.active", "Untitled-1");
  await code.command("Change Language Mode");
  await code.sees(".quick-input-list", "Batch");
  await code.type("Maze");
  await code.take(await code.sees(".quick-input-list .monaco-list-row", "(maze)"));
  await code.status("0 YES");
  await code.shows("hint", /N M T.*Ctrl\+Space/);
  await code.complete(/Example case/);
  await code.shows("text", /^3 4 5\nS\.\.\.\n/);
  await code.press("ControlOrMeta+a");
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
