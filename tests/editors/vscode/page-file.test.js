// The page that `show --format html` prints, opened as a file in Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "./session.js";
import { TIMEOUT_MS } from "./window.js";

const folder = fs.mkdtempSync(path.join(tmpdir(), "maze-page-"));
let browser;
before(async () => (browser = await launchBrowser()));
after(async () => {
  await browser.close();
  fs.rmSync(folder, { recursive: true });
});

function mazeLsp(...args) {
  return execFileSync(process.env.MAZE_LSP_BINARY, args, { cwd: folder, encoding: "utf8" });
}

/** Runs `body` on the page of these cases. The page must raise no error and fetch nothing. */
function pageTest(title, { text, name = "a.maze", options }, body) {
  test(title, async () => {
    fs.writeFileSync(path.join(folder, name), text);
    const file = path.join(folder, "page.html");
    fs.writeFileSync(file, mazeLsp("show", "--format", "html", name));
    assert.ok(fs.statSync(file).size < 2 ** 20);
    const page = await browser.newPage(options);
    page.setDefaultTimeout(TIMEOUT_MS);
    const events = [];
    page.on("pageerror", (error) => events.push(error.message));
    page.on("console", (message) => events.push(message.text()));
    page.on("request", (request) => events.push(request.url()));
    await page.goto(pathToFileURL(file).href);
    await body(page, (id) => page.locator(`#${id}`).innerText());
    assert.deepEqual(events, [pathToFileURL(file).href]);
    await page.close();
  });
}

/** Runs in the browser. Presses "Step forward" until the end, and returns what was said. */
function stepToEnd() {
  const button = document.getElementById("step-forward");
  const said = [];
  while (button.getAttribute("aria-disabled") !== "true") {
    button.click();
    said.push(document.getElementById("event").textContent);
  }
  return said;
}

const SMALL = ["3 3 4\nS.D\n.X.\n...\n", "3 4 7\nS.X.\n....\n...D\n", "2 2 3\nS.\n.D\n"];
SMALL.push("2 2 4\nS.\n.D\n", "1 4 1\nS..D\n", "1 2 0\nSD\n");
/** The lines of `show`, each with its switches. */
const CHOICES = {
  "no prunes": [],
  "parity only": ["Parity"],
  "distance only": ["Distance"],
  "free cells only": ["Free cells"],
  "all three": ["Parity", "Distance", "Free cells"],
};

const small = { text: SMALL.join("") };

pageTest("a search ends with the solver's verdict and count", small, async (page, read) => {
  const said = [];
  for (const [index, answer] of mazeLsp("solve", "a.maze").trim().split("\n").entries()) {
    if (index > 0) await page.locator("#next-case").press("Enter");
    assert.equal(await read("verdict"), answer);
    const shown = mazeLsp("show", "--case", String(index + 1), "a.maze");
    for (const [line, prunes] of Object.entries(CHOICES)) {
      for (const name of CHOICES["all three"]) {
        const toggle = page.getByRole("switch", { name: new RegExp(`^${name}`) });
        if ((await toggle.isChecked()) !== prunes.includes(name)) await toggle.press("Space");
      }
      const cells = new RegExp(`${line} +(\\d+)`).exec(shown)[1];
      const steps = await page.evaluate(stepToEnd);
      said.push(...steps, await read("event"));
      assert.match(await read("event"), new RegExp(`The answer is ${answer}`));
      assert.equal(await read("cells-entered"), cells);
      assert.equal(await read("chosen output"), cells);
      if (steps.length === 0) continue;
      // The end gives the count from Rust. One step before it, the page has counted by itself.
      await page.keyboard.press("ArrowLeft");
      assert.equal(Number(await read("cells-entered")), cells - (answer === "YES" ? 1 : 0));
      await page.keyboard.press("Home");
    }
  }
  const reasons = ["a wall", "the edge", "its own path", "2 seconds too early", "out of time"];
  reasons.push("goes back", "distance prune", "Parity prune", "Distance prune", "Free cells prune");
  for (const reason of reasons) assert.match(said.join("\n"), new RegExp(reason));
});

const open = { text: `6 6 35\nS.....\n${"......\n".repeat(4)}.....D\n` };

pageTest("a long search plays its first steps, and jumps to its end", open, async (page, read) => {
  const figures = ["18,470,411", "0", "17,845,145", "18,470,411", "18,470,411"];
  assert.deepEqual(await page.locator(".costs output").allInnerTexts(), figures);
  assert.match(
    await read("more-steps"),
    /first 10,000 steps of the search\. There are 86,027,974 more/,
  );

  await page.getByLabel("Step", { exact: true }).fill("47");
  assert.equal(await read("seconds-used"), "24 of 35");
  assert.equal(await page.locator(".footprints text").count(), 23);
  await page.getByRole("button", { name: "Play" }).click();
  await page.locator("#step", { hasNotText: /^4[78] of/ }).waitFor();
  await page.getByRole("button", { name: "Pause" }).click();

  await page.getByLabel("Step", { exact: true }).fill("9990");
  await page.getByLabel("Speed").selectOption("Very fast");
  await page.getByRole("button", { name: "Play" }).click();
  await page.locator("#step", { hasText: /^10,000 of/ }).waitFor();
  assert.equal(await read("play"), "Play");
  await page.getByLabel("Jump to the end").click();
  assert.equal(await read("cells-entered"), "18,470,411");
  assert.match(await read("event"), /The answer is NO/);
});

const NOTE = '</script><img src=x onerror="alert(1)"> <!-- script --> 测试';
const WIDE = `40 40 78\nS${".".repeat(39)}\n${`.${"X".repeat(39)}\n`.repeat(38)}${".".repeat(39)}D\n`;
const onPhone = {
  name: "<b>&amp;.maze",
  text: `// ${NOTE}\n${WIDE}${SMALL[0].repeat(34)}`,
  options: { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true },
};

pageTest("a phone shows it whole, with names and notes as text", onPhone, async (page, read) => {
  assert.equal(await page.title(), onPhone.name);
  assert.equal(await read("notes"), `// ${NOTE}`);
  assert.match(await read("source"), /^<b>&amp;\.maze has 35 cases\. This page holds 30 of them/);
  for (const tab of ["Search", "Answer"]) {
    await page.getByRole("button", { name: tab }).tap();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    await page.locator("#source").scrollIntoViewIfNeeded();
    assert.ok((await page.locator("#verdict").boundingBox()).y >= 0);
  }
  await page.getByLabel("Next case").tap();
  assert.equal(await page.locator("#board .other-path").count(), 2);
  assert.deepEqual(await page.locator('#strip [data-mark="y"]').allInnerTexts(), ["2", "6"]);
});
