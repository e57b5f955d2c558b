import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { root, sample } from "./session.js";
import { suite } from "./suite.js";
import { eventually } from "./window.js";

const test = suite();
const solutions = `${root}/tests/editors/solutions`;
const within = fs.readFileSync(`${solutions}/within.c`, "utf8");
const TEST_KEY = "Shift+Alt+T";
const TEST_BUTTON = '.editor-actions [aria-label^="Test My Solution"]';
const OUTDATED = /has not been tested since the last change/;

function resultPage({ page }) {
  return page.frameLocator("iframe.webview").frameLocator("#active-frame");
}

async function resultShows(code, pattern) {
  await eventually(async (patience) => {
    assert.match(await resultPage(code).locator("body").innerText(patience), pattern);
  });
}

async function pressOnResult(code, name) {
  await resultPage(code).getByRole("button", { name }).click();
}

test("a wrong solution gets a counter-example, then a mark", { "a.maze": sample }, async (code) => {
  execFileSync("cc", ["-o", code.path("my solution"), `${solutions}/within.c`]);
  await code.shows("hint", /#2 YES/);
  await code.command("Test My Solution");
  await code.sees(".quick-input-title", "Command That Runs Your Solution");
  await code.type("./absent\n");
  await pressOnResult(code, "Change Command");
  assert.equal(fs.existsSync(code.path("maze.toml")), false);
  await code.sees(".quick-input-title", "Command That Runs Your Solution");
  await code.type('"./my solution"\n');
  await resultShows(code, /\d \d \d+/);
  assert.match(code.read("maze.toml"), /command = \["\.\/my solution"\]/);

  await (await code.sees(".tab", "a.maze")).click({ button: "middle" });
  await code.loses(".tab", "a.maze");
  await pressOnResult(code, "Add Counter-Example to a.maze");
  await code.shows("hint", /#3 NO/);
  await code.command("Add the Counter-Example");
  await code.notification("already");

  await code.press(TEST_KEY);
  await code.sees(".squiggly-error");
  await code.goTo(10, 1);
  await code.hoverAtCursor("wrong-solution");
  await code.press("Escape");
  await code.goTo(10, 6);
  await code.type("1");
  await code.loses(".squiggly-error");
});

const alone = { "other.py": 'open("ran", "w")\n', "a.c": within };
test("one key saves, builds and tests a source for this problem only", alone, async (code) => {
  await code.command("Maze: Show Log");
  await code.sees(".part.panel .monaco-editor");
  await code.openFile("other.py");
  await code.press(TEST_KEY);
  assert.doesNotMatch(await code.page.locator(".part.panel").innerText(), /Starting/);
  await code.openFile("a.c");
  await code.sees(TEST_BUTTON);
  await code.openFile("other.py");
  await code.loses(TEST_BUTTON);
  await code.press(TEST_KEY, "ControlOrMeta+j");

  await code.openFile("a.c");
  await code.press("ControlOrMeta+Home");
  await code.type("oops\n");
  await code.press("ControlOrMeta+End", TEST_KEY);
  await resultShows(code, /a\.c:1/);
  assert.match(code.read("a.c"), /^oops/);
  await pressOnResult(code, "Go to Line 1 of a.c");
  await code.status("Ln 1, Col 1");
  await code.sees(".squiggly-error");

  await code.press("Shift+ArrowDown", "Delete");
  await resultShows(code, OUTDATED);
  await code.loses(".squiggly-error");
  await code.press(TEST_KEY);
  await resultShows(code, /^a\.c.*expected NO[^]*\d \d \d+/);
  await code.type("// fixing\n");
  await code.shows("text", /^\/\/ fixing/);
  await resultShows(code, /not been tested[^]*expected NO/);

  await pressOnResult(code, "Add Counter-Example to tests.maze");
  await code.shows("hint", /#1 NO/);
  await eventually(() => assert.match(code.read("tests.maze"), /S/));
  assert.equal(fs.existsSync(code.path("maze.toml")), false);

  await code.press(TEST_KEY);
  await resultShows(code, /^a\.c.*expected NO/);
  assert.match(code.read("a.c"), /^\/\/ fixing/);
  assert.equal(fs.existsSync(code.path("ran")), false);

  await code.press("Control+Shift+Backquote");
  await code.sees(".terminal.xterm.focus");
  await code.type("maze-lsp solve tests.maze > solved\n");
  await eventually(() => assert.equal(code.read("solved"), "NO\n"));
});

const RIGHT = '#!/bin/sh\nexec "$MAZE_LSP_BINARY" solve\n';
const judgeFiles = { "1.in": sample, "1.out": "NO\nYES\n", "run.sh": RIGHT };
test("a pass ends with a change, and Cancel stops a run", judgeFiles, async (code) => {
  await code.shows("hint", /#2 YES/);
  await code.command("Test My Solution");
  await code.sees(".quick-input-title", "Command That Runs Your Solution");
  await code.type("./run.sh\n");
  await resultShows(code, /passed/);
  await code.command("Focus on Test Explorer View");
  const PASSED_ROW = '.test-explorer .monaco-list-row[aria-label*="Passed"]';
  await code.sees(PASSED_ROW, "run.sh");

  code.write("run.sh", fs.readFileSync(`${solutions}/slow.sh`));
  await resultShows(code, OUTDATED);
  await code.loses(PASSED_ROW);
  await pressOnResult(code, "Test Again");
  await code.notification(/Testing .*run\.sh: \S/);
  await eventually(() => code.read("runs"));
  await code.answer("Cancel");
  await resultShows(code, /was cancelled/);
  await code.loses(".notification-toast", /run\.sh|cancel/i);
  await eventually(async () => {
    const runs = code.read("runs");
    await sleep(3000);
    assert.equal(code.read("runs"), runs);
  });
  await code.loses(".test-explorer .monaco-list-row", /passed/i);
  await code.loses(PASSED_ROW);
});
