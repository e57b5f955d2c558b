// Real VS Code with the packaged extension: code-server, driven through Chromium.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { chromium } from "playwright-core";
import { eventually, TIMEOUT_MS, Window } from "./window.js";

export const root = path.resolve(import.meta.dirname, "../../..");
export const sample = fs.readFileSync(path.join(root, "tests/editors/sample.maze"), "utf8");

const QUIET_SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "git.enabled": false,
  "files.autoSave": "off",
  "editor.minimap.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
};

/** The keys that docs/vscode.md suggests, so that its example is tested too. */
const KEYBINDINGS = /```json\n([^`]*)```/.exec(
  fs.readFileSync(`${root}/docs/vscode.md`, "utf8"),
)[1];

/**
 * VS Code shows the file first, and starts the rest of itself when the browser is idle. Until it sets
 * this mark, some of its commands silently do nothing, such as Format Document in any language.
 */
const STARTED_MARK = "code/didCreateWorkbenchContributions/3";

export function launchBrowser() {
  return chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-quic"] });
}

export class Session {
  #home = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), "maze-")));
  #server;
  #browser;
  #address;

  /** Without `trusted`, every folder opens in Restricted Mode. */
  async start({ trusted = true } = {}) {
    const program = process.env.CODE_SERVER;
    const env = {
      ...process.env,
      // code-server needs the Node that was installed with it.
      PATH: path.dirname(program) + path.delimiter + process.env.PATH,
      XDG_CONFIG_HOME: this.#home,
      XDG_DATA_HOME: this.#home,
      EXTENSIONS_GALLERY: "{}",
    };
    const folders = [
      "--user-data-dir",
      `${this.#home}/data`,
      "--extensions-dir",
      `${this.#home}/my extensions`,
    ];
    const installer = path.join(root, "editors/vscode/install.mjs");
    await promisify(execFile)(process.execPath, [installer, program, ...folders], { env });

    const flags = [
      "--bind-addr=127.0.0.1:0",
      "--auth=none",
      "--disable-telemetry",
      "--disable-update-check",
      "--disable-proxy",
    ];
    if (trusted) flags.push("--disable-workspace-trust");
    this.#server = spawn(program, [...folders, ...flags], {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    let log = "";
    this.#server.stdout.on("data", (chunk) => (log += chunk));
    this.#address = await eventually(() => /listening on http:\/\/([\d.:]+)\//.exec(log)[1]);
    this.#browser = await launchBrowser();
  }

  /** Opens the first of `files` in a new window on a new folder. */
  async open(files, { settings = {}, page = {} } = {}) {
    const folder = path.join(fs.mkdtempSync(path.join(this.#home, "w")), "my $ 测试");
    for (const [name, text] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
      const isScript = String(text).startsWith("#!");
      fs.writeFileSync(path.join(folder, name), text, { mode: isScript ? 0o755 : 0o644 });
    }
    fs.mkdirSync(`${this.#home}/data/User`, { recursive: true });
    fs.writeFileSync(
      `${this.#home}/data/User/settings.json`,
      JSON.stringify({ ...QUIET_SETTINGS, ...settings }),
    );
    fs.writeFileSync(`${this.#home}/data/User/keybindings.json`, KEYBINDINGS);

    const file = `vscode-remote://${this.#address}${encodeURI(folder)}/${Object.keys(files)[0]}`;
    const payload = encodeURIComponent(JSON.stringify([["openFile", file]]));
    const tab = await this.#browser.newPage({ viewport: { width: 1400, height: 900 }, ...page });
    tab.setDefaultTimeout(TIMEOUT_MS);
    await tab.goto(
      `http://${this.#address}/?folder=${encodeURIComponent(folder)}&payload=${payload}`,
    );
    await tab.locator(".editor-instance .view-line").first().waitFor();
    await tab.waitForFunction((mark) => performance.getEntriesByName(mark).length, STARTED_MARK);
    return new Window(tab, folder);
  }

  async stop() {
    await this.#browser?.close();
    if (this.#server?.exitCode === null) {
      const exited = once(this.#server, "exit");
      // The whole group, for the extension hosts outlive code-server itself.
      process.kill(-this.#server.pid, "SIGKILL");
      await exited;
    }
    fs.rmSync(this.#home, { recursive: true, force: true, maxRetries: 5 });
  }
}
