// Builds the server and the client, and leaves a .vsix for this platform in this folder.
// MAZE_LSP_BINARY names a server that is already built. Arguments go on to `vsce package`.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { buildSync } from "esbuild";

/** @returns {string} The path of the binary. */
function buildServer() {
  const report = execFileSync(
    "cargo",
    ["build", "--release", "--locked", "--message-format=json-render-diagnostics"],
    { cwd: "../..", encoding: "utf8", stdio: ["ignore", "pipe", "inherit"], maxBuffer: Infinity },
  );
  const path = /"executable":("(?:[^"\\]|\\.)+")/.exec(report)?.[1];
  if (path === undefined) throw new Error("cargo built no binary");
  return String(JSON.parse(path));
}

/** @param {string} binary */
function bundleServer(binary) {
  rmSync("server", { recursive: true, force: true });
  mkdirSync("server");
  copyFileSync(
    binary,
    join("server", basename(binary).endsWith(".exe") ? "maze-lsp.exe" : "maze-lsp"),
  );
}

function bundleClient() {
  buildSync({
    entryPoints: ["src/extension.ts"],
    outfile: "dist/extension.js",
    bundle: true,
    external: ["vscode"],
    platform: "node",
    target: "node20",
  });
}

/**
 * VS Code's extension page loads only https images: it drops a file of the package and a data URL.
 * So the screenshot is left out unless `--baseImagesUrl` gives its address, as a release does.
 */
function bundleReadme() {
  const page = readFileSync("README.md", "utf8");
  const hasAddress = process.argv.includes("--baseImagesUrl");
  writeFileSync("dist/README.md", hasAddress ? page : page.replaceAll(/^!\[.*\n\n/gm, ""));
}

function pack() {
  copyFileSync("../../LICENSE", "LICENSE");
  for (const old of readdirSync(".").filter((name) => name.endsWith(".vsix"))) rmSync(old);
  const flags = [
    "--no-dependencies",
    "--allow-missing-repository",
    "--readme-path=dist/README.md",
    ...process.argv.slice(2),
  ];
  const target = `${process.platform}-${process.arch}`;
  const vsce = "node_modules/@vscode/vsce/vsce";
  execFileSync(process.execPath, [vsce, "package", "--target", target, ...flags], {
    stdio: "inherit",
  });
}

try {
  bundleServer(process.env.MAZE_LSP_BINARY ?? buildServer());
  bundleClient();
  bundleReadme();
  pack();
} catch (error) {
  const reason = error instanceof Error ? error.message : String(error);
  const hint = reason.includes("cargo ENOENT") ? " Install Rust, which builds the server." : "";
  console.error(`Packaging failed: ${reason}.${hint}`);
  process.exitCode = 1;
}
