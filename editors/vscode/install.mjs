// Installs the .vsix in this folder with VS Code's `code`, or with the command given as arguments.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";

const folder = import.meta.dirname;
const [editor = "code", ...flags] = process.argv.slice(2);
const vsix = readdirSync(folder).find((name) => name.endsWith(".vsix"));

if (vsix === undefined) {
  console.error("There is no .vsix to install. `npm run package` makes one.");
  process.exit(1);
}

const { status } = spawnSync(editor, [...flags, "--install-extension", vsix, "--force"], {
  cwd: folder,
  stdio: "inherit",
  // There `code` is a batch file, which only a shell can run.
  shell: process.platform === "win32",
});
if (status !== 0) {
  console.error(
    `\`${editor}\` did not install the extension. In VS Code, run "Extensions: Install from VSIX..." and pick ${vsix} in ${folder}.`,
  );
  process.exit(1);
}
