// What a user can do and see in one VS Code window.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const TIMEOUT_MS = Number(process.env.MAZE_TEST_TIMEOUT_MS ?? 90_000);
const LONGEST_LIST = 30;

/**
 * Tries `check` until it stops throwing. It is given a timeout for its own waits, which grows, so
 * that a check that starts over each time still passes on a slow machine.
 */
export async function eventually(check) {
  const deadline = Date.now() + TIMEOUT_MS;
  for (let attempt = 1; ; attempt++) {
    try {
      return await check({ timeout: 3000 * attempt });
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}

/** Runs in the browser. Decorations are CSS content, so they are not in the text of a line. */
function readLines(lines) {
  const read = (line) => {
    const row = { text: "", hint: "", overlay: "" };
    for (const span of line.querySelectorAll(":scope > span > span")) {
      const content = getComputedStyle(span, "::before").content;
      if (content.startsWith('"')) row.overlay += content.slice(1, -1);
      const part = span.className.includes("dyn-rule") ? "hint" : "text";
      row[part] += span.textContent.replaceAll("\u00a0", " ");
    }
    return row;
  };
  return lines.sort((a, b) => a.offsetTop - b.offsetTop).map(read);
}

/** Runs in the browser. The colour of an element's text, and the backgrounds from it outwards. */
function readColours(element) {
  const backgrounds = [];
  for (let layer = element; layer; layer = layer.parentElement) {
    backgrounds.push(getComputedStyle(layer).backgroundColor);
  }
  return { text: getComputedStyle(element).color, backgrounds };
}

export class Window {
  constructor(page, folder) {
    this.page = page;
    this.folder = folder;
  }

  path(name) {
    return path.join(this.folder, name);
  }

  read(name) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  write(name, text) {
    fs.writeFileSync(this.path(name), text);
  }

  /** The `text`, `hint` or `overlay` of the lines in view, joined by newlines. */
  async lines(part) {
    const lines = await this.page.locator(".editor-instance .view-line").evaluateAll(readLines);
    return lines.map((line) => line[part]).join("\n");
  }

  async shows(part, pattern) {
    await eventually(async () => assert.match(await this.lines(part), pattern));
  }

  async hides(part, pattern) {
    await eventually(async () => assert.doesNotMatch(await this.lines(part), pattern));
  }

  /** Waits for a visible element with such text, and returns it. */
  async sees(selector, hasText) {
    const element = this.page.locator(selector, { hasText }).filter({ visible: true }).first();
    await element.waitFor();
    return element;
  }

  async loses(selector, hasText) {
    const elements = this.page.locator(selector, { hasText }).filter({ visible: true });
    await eventually(async () => assert.equal(await elements.count(), 0));
  }

  status(text) {
    return this.sees(".statusbar-item", text);
  }

  notification(text) {
    return this.sees(".notification-toast", text);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  type(text) {
    return this.page.keyboard.type(text, { delay: 20 });
  }

  /** Types into the command palette, and takes the entry that shows `label`. */
  async pick(query, label) {
    await eventually(async (patience) => {
      await this.press("F1");
      await this.page.locator(".quick-input-box input").fill(query, patience);
      const entries = this.page.locator(".quick-input-list .monaco-list-row", { hasText: label });
      await this.take(entries.first(), patience);
    });
  }

  command(title) {
    return this.pick(`>${title}`, title);
  }

  async goTo(line, column) {
    await this.pick(`:${line}:${column}`, `line ${line}`);
    await this.status(`Ln ${line}, Col ${column}`);
  }

  /** Presses `key` until the list that it opens offers `label`, and takes that. */
  async choose(key, list, label, acceptKey) {
    const entry = this.page.locator(`${list} .monaco-list-row`, { hasText: label }).first();
    await eventually(async (patience) => {
      await this.press("Escape", key);
      await this.take(entry, patience, acceptKey);
    });
  }

  /** Takes an entry of an open list by keyboard. A click can miss, for lists move as they fill. */
  async take(entry, patience, acceptKey = "Enter") {
    for (let moves = 0; moves < LONGEST_LIST; moves++) {
      await entry.waitFor(patience);
      const classes = await entry.getAttribute("class", patience);
      if (classes.split(" ").includes("focused")) return this.press(acceptKey);
      await this.press("ArrowDown");
    }
    assert.fail("The entry never got the focus.");
  }

  /**
   * Waits for a hover with such text. One that was asked for before the verdict came is never
   * renewed, and asking again only gives it the focus. So each attempt closes it first.
   */
  async #hover(ask, hasText) {
    const hover = this.page.locator(".monaco-hover", { hasText }).filter({ visible: true });
    await eventually(async (patience) => {
      await this.parkMouse();
      await this.press("Escape");
      await ask();
      await hover.first().waitFor(patience);
    });
  }

  /** A mouse that moves in an editor, or leaves it, closes the hover. VS Code takes a frame to see it. */
  async parkMouse() {
    await this.page.mouse.move(this.page.viewportSize().width / 4, 1);
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  hint(label) {
    return this.page.locator('.view-line span[class*="dyn-rule"]', { hasText: label }).first();
  }

  /** Where a character is on the screen. `across` goes from 0 at its left edge to 1 at its right. */
  async pointAt(line, column, across) {
    // The lens moves every line down when it appears.
    await this.sees(".codelens-decoration", "Rejects");
    await this.goTo(line, column);
    const cursor = this.page.locator(".editor-instance .monaco-editor.focused .cursor").first();
    const left = await cursor.boundingBox();
    await this.goTo(line, column + 1);
    const right = await cursor.boundingBox();
    return { x: left.x + across * (right.x - left.x), y: left.y + left.height / 2 };
  }

  hintColours(label) {
    return this.hint(label).evaluate(readColours);
  }

  /** Presses the button with such a title in a notification. */
  async answer(title) {
    await (await this.sees(".notification-toast .monaco-button", title)).click();
  }

  async openFile(name) {
    await this.pick(name, path.basename(name));
    await this.sees(".editor-group-container.active .tab.active", path.basename(name));
    await this.sees(`.monaco-editor.focused[data-uri$="${path.basename(name)}"]`);
  }

  hoverAtCursor(text) {
    return this.#hover(() => this.press("ControlOrMeta+k", "ControlOrMeta+i"), text);
  }

  hoverOverHint(label, text) {
    return this.#hover(() => this.hint(label).hover(), text);
  }

  quickFix(label) {
    return this.choose("ControlOrMeta+.", ".action-widget", label);
  }

  /** In a maze, Enter always starts a new row. */
  complete(label) {
    return this.choose("Control+Space", ".suggest-widget", label, "Tab");
  }

  configure(settings) {
    fs.mkdirSync(this.path(".vscode"), { recursive: true });
    fs.writeFileSync(this.path(".vscode/settings.json"), JSON.stringify(settings));
  }
}
