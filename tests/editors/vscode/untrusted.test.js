import assert from "node:assert/strict";
import fs from "node:fs";
import { sample } from "./session.js";
import { suite } from "./suite.js";
import { eventually } from "./window.js";

const test = suite({ trusted: false });

const files = {
  "a.maze": sample,
  "maze.toml": '[solution]\ncommand = ["touch", "solution-ran"]\n',
  "1010.py": 'open(__file__ + "-ran", "w")\n',
  ".vscode/settings.json": '{ "maze.serverPath": "./server-of-the-workspace" }',
};

test(
  "an untrusted workspace gets verdicts, and runs nothing until trusted",
  files,
  async (code) => {
    await code.status("Restricted Mode");
    await code.shows("hint", /#1 NO[^]*#2 YES/);
    await code.shows("hint", /└/);
    await code.command("Test My Solution");
    await code.notification("only in a trusted workspace");
    await code.command("Clear All Notifications");
    await code.openFile("1010.py");
    await code.sees('.editor-actions [aria-label^="Test My Solution"]');
    await code.press("Shift+Alt+T");
    await code.notification("only in a trusted workspace");
    assert.equal(fs.existsSync(code.path("solution-ran")), false);
    assert.equal(fs.existsSync(code.path("1010.py-ran")), false);

    await code.answer("Manage Trust");
    await (await code.sees(".workspace-trust-editor .monaco-button", /^Trust/)).click();
    await code.notification(/Cannot start .*server-of-the-workspace/);
    code.configure({});
    await code.pick("a.maze", "a.maze");
    await code.status("1 YES · 1 NO");
    await code.command("Test My Solution");
    await eventually(() => code.read("solution-ran"));
  },
);
