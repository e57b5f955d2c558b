import assert from "node:assert/strict";
import { addPageTests } from "./page.js";
import { suite } from "./suite.js";
import { eventually } from "./window.js";

const test = suite();

/** Red, green and blue of a CSS colour that is painted over `below`. */
function painted(colour, below = [255, 255, 255]) {
  const [red, green, blue, alpha = 1] = colour.match(/[\d.]+/g).map(Number);
  return [red, green, blue].map((value, index) => value * alpha + below[index] * (1 - alpha));
}

/** As WCAG 2 defines it. */
function luminance(channels) {
  const [red, green, blue] = channels
    .map((value) => value / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrastOf({ text, backgrounds }) {
  const background = backgrounds.reduceRight((below, colour) => painted(colour, below), undefined);
  const both = [luminance(painted(text, background)), luminance(background)];
  return (Math.max(...both) + 0.05) / (Math.min(...both) + 0.05);
}

const YES = "2 2 2\nS.\nXD\n";
const WRONG_PARITY = "2 3 2\nS..\n..D\n";
const TOO_SHORT = "3 3 2\nSXD\n.X.\n...\n";
const INVALID = "2 2 2\nS.\n..\n";
const WIDE = `2 30 30\nS${".".repeat(29)}\n${"X".repeat(29)}D\n`;
const kinds = { "a.maze": `${YES}${WRONG_PARITY}${TOO_SHORT}${INVALID}${WIDE}0 0 0\n` };

test("each kind of case is drawn and coloured, in light and dark", kinds, async (code) => {
  await code.shows("hint", /↓ X ↑/);
  await code.shows("hint", /^ +\(purple: reached only at even seconds\)$/m);
  const tints = code.page.locator('.view-overlays [class*="TextEditorDecorationType"].cdr');
  await eventually(async () => assert.ok((await tints.count()) >= 3));

  for (const [theme, kind] of [
    ["Light Modern", ".vs"],
    ["Dark Modern", ".vs-dark"],
  ]) {
    code.configure({ "workbench.colorTheme": theme });
    await code.sees(`.monaco-workbench${kind}[class*="modern"]`);
    await eventually(async () => {
      const labels = [/#1\sYES/, /#2\sNO/, /#4\sINVALID/];
      const colours = await Promise.all(labels.map((label) => code.hintColours(label)));
      assert.equal(new Set(colours.map(({ text }) => text)).size, labels.length);
      for (const colour of colours) assert.ok(contrastOf(colour) >= 4.5, JSON.stringify(colour));
      const drawn = await Promise.all([/S─┐/, /↓\sX\s↑/].map((row) => code.hintColours(row)));
      assert.deepEqual(drawn, colours.slice(0, 2), "a path has the colour of its verdict");
      for (const { backgrounds } of drawn) assert.equal(backgrounds[0], "rgba(0, 0, 0, 0)");
    });
  }

  await code.shows("overlay", /^\s*─{28}┐\s*$/);
  await code.hides("hint", /─{28}/);
  await code.command("Toggle Path on the Grid");
  await code.shows("hint", /S─{57}┐/);
  await code.hides("overlay", /\S/);
  assert.equal(await tints.count(), 0);
});

const two = { "a.maze": `${YES}3 3 4\nS..\n...\n..D\n0 0 0\n` };

test("keys draw walls, S and D, at the cursor", two, async (code) => {
  await code.shows("hint", /#2 YES/);
  await code.goTo(6, 1);
  await code.press("Shift+End", "Alt+1");
  await code.shows("text", /S\.\.\nXXX\n\.\.D/);
  await code.shows("hint", /#2 NO/);
  await code.press("ControlOrMeta+z");
  await code.shows("text", /S\.\.\n\.\.\.\n\.\.D/);

  await code.goTo(6, 2);
  await code.press("Alt+2");
  await code.shows("text", /\.\.\.\n\.S\.\n\.\.D/);
  await code.goTo(5, 3);
  await code.press("Alt+3");
  await code.shows("text", /\.\.D\n\.S\.\n\.\.\./);

  await code.goTo(5, 1);
  await code.press("Alt+1", "ArrowDown", "Alt+1", "ArrowDown", "Alt+1", "Alt+1", "Alt+1");
  await code.press("ArrowRight", "Alt+3");
  await code.shows("text", /X\.\.\nXS\.\nXD\./);
  await code.status("Ln 7, Col 2");

  await code.goTo(5, 2);
  await code.quickFix("Make this cell a wall");
  await code.shows("text", /XX\.\nXS\.\nXD\./);
  await code.press("Alt+1");
  await code.shows("text", /X\.\.\nXS\.\nXD\./);
  await code.status("Ln 5, Col 2");

  const { x, y } = await code.pointAt(5, 2, 0.8);
  await code.page.mouse.move(x, y);
  await code.sees(".monaco-hover", "Case 2");
  await code.page.mouse.click(x, y, { button: "right" });
  const entry = await code.sees(".context-view .action-label", "Toggle Walls");
  await entry.hover();
  await code.press("Enter");
  await code.shows("text", /XX\.\nXS\.\nXD\./);

  await code.goTo(8, 1);
  await code.press("Alt+1");
  await code.status("Put the cursor on a cell");
});

addPageTests(test);
