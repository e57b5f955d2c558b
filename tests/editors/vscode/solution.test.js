import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { root, sample } from "./session.js";
import { suite } from "./suite.js";
import { eventually } from "./window.js";
import { setTimeout as sleep } from "node:timers/promises";

const test = suite();
const solutions = `${root}/tests/editors/solutions`;

test("a wrong solution gets a counter-example, then a mark", { "a.maze": sample }, async (code) => {
  execFileSync("cc", ["-o", code.path("my solution"), `${solutions}/within.c`]);
  await code.shows("hint", /#2 YES/);
  await code.command("Test My Solution");
  await code.sees(".quick-input-title", "Command That Runs Your Solution");
  await code.type('"./my solution"\n');
  await code.notification(/The input: \d \d \d+ \/ [.XSD]+ \//);
  await (await code.sees(".notification-toast .monaco-button", "Add to This File")).click();
  await code.shows("hint", /#3 NO/);
  assert.match(code.read("maze.toml"), /command = \["\.\/my solution"\]/);

  await code.command("Test My Solution");
  await code.sees(".squiggly-error");
  await code.goTo(10, 1);
  await code.hoverAtCursor("wrong-solution");
  await code.press("Escape");
  await code.goTo(10, 6);
  await code.type("1");
  await code.loses(".squiggly-error");
});

const slow = { "a.maze": sample, "maze.toml": `[solution]\ncommand = ["${solutions}/slow.sh"]\n` };
test("a run shows progress, and Cancel stops it", slow, async (code) => {
  await code.shows("hint", /#2 YES/);
  await code.command("Test My Solution");
  await code.notification(/Testing .*slow\.sh: \S/);
  await eventually(() => code.read("runs"));
  await (await code.sees(".notification-toast .monaco-button", "Cancel")).click();
  await code.loses(".notification-toast", /slow\.sh|cancel/i);
  await eventually(async () => {
    const runs = code.read("runs");
    await sleep(3000);
    assert.equal(code.read("runs"), runs);
  });
  // A run that had gone on to its end would have left its outcome.
  assert.equal(await code.page.locator(".notification-toast", { hasText: /solution/ }).count(), 0);
});
