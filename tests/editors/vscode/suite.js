import { tmpdir } from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { Session } from "./session.js";

/** Starts VS Code for this file's tests, and returns a `test` that opens a window on some files. */
export function suite(options) {
  const session = new Session();
  before(() => session.start(options));
  after(() => session.stop());

  return (name, files, body) =>
    test(name, async () => {
      const window = await session.open(files);
      try {
        await body(window);
      } catch (error) {
        console.error(`On screen:\n${await window.page.locator("body").innerText()}`);
        const picture = path.join(tmpdir(), `maze-failed-${name.replaceAll(/\W+/g, "-")}.png`);
        await window.page.screenshot({ path: picture });
        console.error(`A picture of it: ${picture}`);
        throw error;
      } finally {
        await window.page.close();
      }
    });
}
