import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { root, sample } from "./session.js";
import { suite } from "./suite.js";
import { eventually } from "./window.js";
import { setTimeout as sleep } from "node:timers/promises";

const test = suite();
const solutions = `${root}/tests/editors/solutions`;
const within = fs.readFileSync(`${solutions}/within.c`, "utf8");
const TEST_KEY = "Shift+Alt+T";

test("a wrong solution gets a counter-example, then a mark", { "a.maze": sample }, async (code) => {
  execFileSync("cc", ["-o", code.path("my solution"), `${solutions}/within.c`]);
  await code.shows("hint", /#2 YES/);
  await code.command("Test My Solution");
  await code.sees(".quick-input-title", "Command That Runs Your Solution");
  await code.type("./absent\n");
  await code.answer("Change Command");
  assert.equal(fs.existsSync(code.path("maze.toml")), false);
  await code.sees(".quick-input-title", "Command That Runs Your Solution");
  await code.type('"./my solution"\n');
  await code.sees(".notification-toast .monaco-button", "Add to This File");
  await code.results(/\d \d \d+/);
  assert.match(code.read("maze.toml"), /command = \["\.\/my solution"\]/);

  await (await code.sees(".tab.active")).click({ button: "middle" });
  await code.loses(".tab");
  await code.answer("Add to This File");
  await code.shows("hint", /#3 NO/);

  await code.press(TEST_KEY);
  await code.sees(".squiggly-error");
  await code.goTo(10, 1);
  await code.hoverAtCursor("wrong-solution");
  await code.press("Escape");
  await code.goTo(10, 6);
  await code.type("1");
  await code.loses(".squiggly-error");
});

const alone = { "a.c": within, "notes.txt": "" };
test("one key saves, builds and tests a source file", alone, async (code) => {
  // Here the command is what starts the extension.
  await code.command("Maze: Show Log");
  await code.sees(".part.panel .monaco-editor");
  await code.openFile("notes.txt");
  await code.openFile("a.c");
  assert.doesNotMatch(await code.page.locator(".part.panel").innerText(), /Starting/);

  await code.type("oops\n");
  await code.press(TEST_KEY);
  await code.sees(".squiggly-error");
  await code.results(/a\.c:1/);
  assert.match(code.read("a.c"), /^oops/);

  await code.press("ControlOrMeta+Home", "Shift+ArrowDown", "Delete", TEST_KEY);
  await code.sees(".notification-toast .monaco-button", "Add to tests.maze");
  await code.loses(".squiggly-error");
  await code.command("Clear All Notifications");
  await code.type("// mending\n");
  await code.shows("text", /^\/\/ mending/);
  await code.results(/behaves like/);
  await code.results(/\d \d \d+/);

  await (await code.sees('.part.panel [aria-label="Add the Counter-Example"]')).click();
  await code.sees(".tab.active", "tests.maze");
  await code.shows("hint", /#1 NO/);
  assert.equal(fs.existsSync(code.path("maze.toml")), false);

  await code.command("Clear All Notifications");
  await code.press(TEST_KEY);
  await code.sees(".notification-toast .monaco-button", "Add to This File");
  assert.match(code.read("a.c"), /^\/\/ mending/);
  await code.command("Focus on Test Explorer View");
  await code.sees(".test-explorer .monaco-list-row", "a.c");
});

const slow = { "a.maze": sample, "maze.toml": `[solution]\ncommand = ["${solutions}/slow.sh"]\n` };
test("a run shows progress, and Cancel stops it", slow, async (code) => {
  await code.shows("hint", /#2 YES/);
  await code.command("Test My Solution");
  await code.notification(/Testing .*slow\.sh: \S/);
  await eventually(() => code.read("runs"));
  await code.answer("Cancel");
  await code.loses(".notification-toast", /slow\.sh|cancel/i);
  await eventually(async () => {
    const runs = code.read("runs");
    await sleep(3000);
    assert.equal(code.read("runs"), runs);
  });
  // A run that had gone on to its end would have left its outcome.
  assert.equal(await code.page.locator(".notification-toast", { hasText: /solution/ }).count(), 0);
});
