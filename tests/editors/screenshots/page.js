// Photographs the page that `show --format html` prints, in the middle of a search.
import { execFileSync } from "node:child_process";
import { launchBrowser, root } from "../vscode/session.js";

const input = `6 6 35\nS.....\n${"......\n".repeat(4)}.....D\n`;
const html = execFileSync(process.env.MAZE_LSP_BINARY, ["show", "--format", "html"], { input });
const browser = await launchBrowser();
const page = await browser.newPage({
  viewport: { width: 1120, height: 680 },
  deviceScaleFactor: 1.5,
});
await page.setContent(String(html));
await page.locator("#position").fill("90");
await page.locator("#position").blur();
await page.addStyleTag({ content: "footer { visibility: hidden }" });
const { y, height } = await page.locator("#main").boundingBox();
const clip = { x: 0, y: 0, width: 1120, height: y + height + 16 };
await page.screenshot({ path: `${root}/docs/images/page.png`, clip });
await browser.close();
