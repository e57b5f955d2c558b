// Photographs the real editors. scripts/screenshots sets up what this needs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { launchBrowser, root, Session } from "../vscode/session.js";
import { eventually } from "../vscode/window.js";

const FONT = "DejaVu Sans Mono";
const tour = fs.readFileSync(`${root}/examples/tour.maze`, "utf8");

async function takeIcon(browser) {
  const page = await browser.newPage({ viewport: { width: 256, height: 256 } });
  const images = `${root}/editors/vscode/images`;
  await page.setContent(`<body style="margin: 0">${fs.readFileSync(`${images}/icon.svg`)}`);
  await page.screenshot({ path: `${images}/icon.png`, omitBackground: true });
}

async function takeVsCode(session, theme, file) {
  const settings = {
    "workbench.colorTheme": theme,
    "workbench.activityBar.location": "hidden",
    "breadcrumbs.enabled": false,
    "editor.fontFamily": FONT,
    "editor.fontSize": 15,
  };
  const page = { viewport: { width: 1000, height: 760 }, deviceScaleFactor: 1.5 };
  const code = await session.open({ "tour.maze": tour }, { settings, page });
  await code.shows("overlay", /└/);
  await code.sees(".codelens-decoration", /\d+ of \d+/);
  await code.press("ControlOrMeta+b");
  await code.page.waitForTimeout(2000);
  await code.page.screenshot({ path: file });
  await code.page.close();
}

/** Neovim's screen in tmux, with its colours as escape codes. */
async function captureNeovim(size) {
  const folder = fs.mkdtempSync(path.join(tmpdir(), "maze-"));
  fs.writeFileSync(`${folder}/tour.maze`, tour);
  fs.writeFileSync(
    `${folder}/init.lua`,
    `vim.opt.rtp:append([[${root}/editors/nvim]])
     vim.g.maze = { cmd = { [[${process.env.MAZE_LSP_BINARY}]] } }
     vim.o.termguicolors, vim.o.number, vim.o.signcolumn = true, true, 'yes'
     vim.o.statusline = " %f %m%=%{v:lua.require'maze'.statusline()} "`,
  );
  const tmux = (...words) =>
    execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", "socket", ...words], {
      cwd: folder,
      encoding: "utf8",
    });
  const shows = (pattern) => eventually(() => assert.match(tmux("capture-pane", "-p"), pattern));
  const neovim = [process.env.NEOVIM, "--clean", "-n", "-u", "init.lua", "tour.maze"];
  tmux("new-session", "-d", "-x", String(size.cols), "-y", String(size.rows), ...neovim);
  try {
    await shows(/\d+ of \d+[^]*└/);
    return tmux("capture-pane", "-p", "-e", "-N");
  } finally {
    tmux("kill-server");
    fs.rmSync(folder, { recursive: true });
  }
}

async function takeNeovim(browser, file) {
  const size = { cols: 108, rows: 40 };
  const screen = await captureNeovim(size);
  const page = await browser.newPage({ deviceScaleFactor: 1.5 });
  const xterm = path.join(import.meta.dirname, "../node_modules/@xterm/xterm");
  const background = "#14161b";
  await page.setContent(`<main style="float: left; padding: 12px; background: ${background}">`);
  await page.addStyleTag({ path: `${xterm}/css/xterm.css` });
  await page.addScriptTag({ path: `${xterm}/lib/xterm.js` });
  const options = {
    ...size,
    fontFamily: FONT,
    fontSize: 15,
    convertEol: true,
    theme: { background },
  };
  await page.evaluate(
    ([options, screen]) => {
      const terminal = new window.Terminal(options);
      terminal.open(document.querySelector("main"));
      return new Promise((written) => terminal.write(screen.replace(/\n$/, ""), written));
    },
    [options, screen],
  );
  await page.getByText("tour.maze").waitFor();
  await page.locator("main").screenshot({ path: file });
}

const images = `${root}/docs/images`;
const browser = await launchBrowser();
const session = new Session();
try {
  await takeIcon(browser);
  await takeNeovim(browser, `${images}/neovim.png`);
  await session.start();
  await takeVsCode(session, "Dark Modern", `${images}/vscode.png`);
  await takeVsCode(session, "Light Modern", `${root}/editors/vscode/images/screenshot.png`);
} finally {
  await session.stop();
  await browser.close();
}
