// Photographs the real editors. scripts/screenshots sets up what this needs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { launchBrowser, root, sample, Session } from "../vscode/session.js";
import { eventually } from "../vscode/window.js";

const FONT = "DejaVu Sans Mono";
const HOVER = /Case \d+: NO/;
const tour = fs.readFileSync(`${root}/examples/tour.maze`, "utf8");

const SCREEN = { width: 1440, height: 768 };

// The pictures show the top of the tour, and beside it the last four cases, with a hover on the last
// row. Lines count from 1.
const lines = tour.trimEnd().split("\n");
const headers = lines.flatMap((line, index) => (/^[1-9]/.test(line) ? [index + 1] : []));
const rightTop = headers.at(-4);
const lastRow = lines.length - 1;
/** It gets one cell too many, to show an error. */
const brokenRow = headers[3] + 2;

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
    "editor.fontSize": 19,
    "editor.hover.above": false,
    "editor.stickyScroll.enabled": false,
  };
  const code = await session.open(files, { settings, page: { viewport, deviceScaleFactor: 1.5 } });
  await code.shows("hint", /└/);
  await code.sees(".codelens-decoration", /\d+ of \d+/);
  await code.press("ControlOrMeta+b");
  return code;
}

/** Leaves out the title bar, which belongs to code-server. */
async function photograph({ page }, file) {
  const { width, height } = page.viewportSize();
  await page.waitForTimeout(2000);
  const { y } = await page.locator(".part.editor").boundingBox();
  await page.screenshot({ path: file, clip: { x: 0, y, width, height: height - y } });
}

async function drag({ page }, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y);
  await page.mouse.up();
}

async function takeVsCode(session, theme, file) {
  const files = { "tour.maze": tour };
  // It ends where the fifth case does.
  const code = await openVsCode(session, theme, files, { ...SCREEN, height: 630 });
  await code.goTo(brokenRow, 1);
  await code.press("End", ".");
  await code.sees(".squiggly-error");
  await code.press("ControlOrMeta+Home");
  await code.command("Split Editor Right");
  await code.sees(".editor-group-container >> nth=1");
  const sash = await code.page.locator(".part.editor .monaco-sash.vertical").first().boundingBox();
  await drag(code, { x: sash.x + sash.width / 2, y: 300 }, { x: 654, y: 300 });

  await code.goTo(lastRow, 1);
  // To the end of the scroll and back, so that no line is cut in half.
  await code.press(...Array(lines.length).fill("Control+ArrowDown"));
  await code.press(...Array(lines.length + 1 - rightTop).fill("Control+ArrowUp"));
  await eventually(async () => {
    await code.hoverAtCursor(HOVER);
    await photograph(code, file);
    const hover = code.page.locator(".monaco-hover", { hasText: HOVER }).filter({ visible: true });
    assert.equal(await hover.count(), 1, "the hover has gone");
  });
  await code.page.close();
}

async function takeSolution(session, file) {
  const source = fs.readFileSync(`${root}/tests/editors/solutions/within.c`, "utf8");
  const files = { "sample.maze": sample, "solution.c": source };
  const code = await openVsCode(session, "Light Modern", files, SCREEN);
  await code.openFile("solution.c");
  await code.sees('.editor-actions [aria-label^="Test My Solution"]');
  await code.press("Shift+Alt+T");
  const result = code.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  await result.getByRole("button", { name: "Add Counter-Example to sample.maze" }).waitFor();
  await code.parkMouse();
  await photograph(code, file);
}

/** Neovim's screen in tmux, with its colours as escape codes. */
async function captureNeovim(size, background) {
  const folder = fs.mkdtempSync(path.join(tmpdir(), "maze-"));
  fs.writeFileSync(`${folder}/tour.maze`, tour);
  fs.writeFileSync(
    `${folder}/init.lua`,
    `vim.opt.rtp:append([[${root}/editors/nvim]])
     vim.g.maze = { cmd = { [[${process.env.MAZE_LSP_BINARY}]] } }
     vim.o.background = '${background}'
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
    tmux("send-keys", `${brokenRow}GA.`, "Escape");
    await shows(/■/);
    // Three cases only, because a hover opens upwards from the lower half of a window.
    tmux("send-keys", `:68vsplit +${headers.at(-3)}`, "Enter", `zt${lastRow}G0`);
    await shows(new RegExp(`#${headers.length} `));
    tmux("send-keys", ":echo", "Enter", "K");
    await shows(HOVER);
    return tmux("capture-pane", "-p", "-e", "-N");
  } finally {
    tmux("kill-server");
    fs.rmSync(folder, { recursive: true });
  }
}

async function takeNeovim(browser, theme, file) {
  const size = { cols: 130, rows: 29 };
  const screen = await captureNeovim(size, theme);
  const page = await browser.newPage({ viewport: SCREEN, deviceScaleFactor: 1.5 });
  const xterm = path.join(import.meta.dirname, "../node_modules/@xterm/xterm");
  const background = theme === "dark" ? "#14161b" : "#e0e2ea";
  await page.setContent(`<main style="float: left; padding: 12px; background: ${background}">`);
  await page.addStyleTag({ path: `${xterm}/css/xterm.css` });
  await page.addScriptTag({ path: `${xterm}/lib/xterm.js` });
  const options = {
    ...size,
    fontFamily: FONT,
    fontSize: 17,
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
  await takeNeovim(browser, "dark", `${images}/neovim.png`);
  await takeNeovim(browser, "light", `${images}/neovim-light.png`);
  await session.start();
  await takeVsCode(session, "Dark Modern", `${images}/vscode.png`);
  await takeVsCode(session, "Light Modern", `${images}/vscode-light.png`);
  await takeSolution(session, `${images}/solution.png`);
} finally {
  await session.stop();
  await browser.close();
}
