// Photographs the real editors. scripts/screenshots sets up what this needs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { launchBrowser, root, sample, Session } from "../vscode/session.js";
import { eventually } from "../vscode/window.js";

const FONT = "DejaVu Sans Mono";
const BROKEN_LINE = 21;
const tour = fs.readFileSync(`${root}/examples/tour.maze`, "utf8");

async function takeIcon(browser) {
  const page = await browser.newPage({ viewport: { width: 256, height: 256 } });
  const images = `${root}/editors/vscode/images`;
  await page.setContent(`<body style="margin: 0">${fs.readFileSync(`${images}/icon.svg`)}`);
  await page.screenshot({ path: `${images}/icon.png`, omitBackground: true });
}

async function openVsCode(session, theme, files, viewport) {
  const settings = {
    "workbench.colorTheme": theme,
    "workbench.activityBar.location": "hidden",
    "window.commandCenter": false,
    "workbench.layoutControl.enabled": false,
    "breadcrumbs.enabled": false,
    "editor.fontFamily": FONT,
    "editor.fontSize": 14,
    "editor.hover.above": false,
    "editor.stickyScroll.enabled": false,
  };
  const code = await session.open(files, { settings, page: { viewport, deviceScaleFactor: 1.5 } });
  await code.shows("overlay", /└/);
  await code.sees(".codelens-decoration", /\d+ of \d+/);
  await code.press("ControlOrMeta+b");
  return code;
}

/** Leaves out the title bar, which belongs to code-server. */
async function photograph({ page }, file) {
  const { width, height } = page.viewportSize();
  const { y } = await page.locator(".part.editor").boundingBox();
  await page.waitForTimeout(2000);
  await page.screenshot({ path: file, clip: { x: 0, y, width, height: height - y } });
  await page.close();
}

/** The top of the tour with one row broken, and beside it the end of the tour with a hover. */
async function takeVsCode(session, theme, file) {
  const files = { "tour.maze": tour };
  const code = await openVsCode(session, theme, files, { width: 1120, height: 552 });
  await code.goTo(BROKEN_LINE, 4);
  await code.type(".");
  await code.sees(".squiggly-error");
  await code.press("ControlOrMeta+Home");
  await code.command("Split Editor Right");
  await code.sees(".editor-group-container >> nth=1");
  const sash = await code.page.locator(".part.editor .monaco-sash.vertical").first().boundingBox();
  await code.page.mouse.move(sash.x + sash.width / 2, 300);
  await code.page.mouse.down();
  await code.page.mouse.move(460, 300);
  await code.page.mouse.up();

  const lines = tour.trimEnd().split("\n");
  await code.goTo(lines.length, 1);
  // To the end of the scroll and back, which puts the last case's header exactly at the top.
  const below = lines.length - lines.findLastIndex((line) => /^[1-9]/.test(line));
  await code.press(...Array(lines.length).fill("Control+ArrowDown"));
  await code.press(...Array(below).fill("Control+ArrowUp"));
  const row = code.page.locator(".editor-group-container.active .view-line", {
    hasText: /^\.{4}D/,
  });
  await code.hoverOver(row, /second/, { x: 13, y: 9 });
  await photograph(code, file);
}

async function takeSolution(session, file) {
  const files = { "sample.maze": sample, "maze.toml": '[solution]\ncommand = ["./bfs"]\n' };
  const code = await openVsCode(session, "Light Modern", files, { width: 900, height: 380 });
  execFileSync("cc", ["-o", code.path("bfs"), `${root}/tests/editors/solutions/within.c`]);
  await code.command("Test My Solution");
  await code.sees(".notification-toast .monaco-button", "Add to This File");
  await photograph(code, file);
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
     vim.o.winborder, vim.o.splitright, vim.o.laststatus = 'rounded', true, 3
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
    tmux("send-keys", `${BROKEN_LINE}GA.`, "Escape");
    await shows(/■/);
    tmux("send-keys", ":72vsplit +$-7", "Enter", "zt6j0l");
    await shows(/#10 YES/);
    tmux("send-keys", ":echo", "Enter", "K");
    await shows(/Parity/);
    return tmux("capture-pane", "-p", "-e", "-N");
  } finally {
    tmux("kill-server");
    fs.rmSync(folder, { recursive: true });
  }
}

async function takeNeovim(browser, file) {
  const size = { cols: 144, rows: 28 };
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
  await takeSolution(session, `${images}/solution.png`);
} finally {
  await session.stop();
  await browser.close();
}
