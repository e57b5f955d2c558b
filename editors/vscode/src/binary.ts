// Finding the maze-lsp program, for the server and for terminals.
import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { promisify } from "node:util";
import { workspace, type ExtensionContext } from "vscode";

/** A virus scanner can delay a new binary for many seconds. */
const VERSION_TIMEOUT_MS = 20_000;

const BUNDLED_FOLDER = "server";

const SYSTEM_REASONS: Record<string, string> = {
  ENOENT: "there is no such file",
  EACCES: "it is not executable",
  ENOEXEC: "it was built for another system",
};

/** Why `binary` cannot be used, or nothing if it can. */
async function problemWith(binary: string): Promise<string | undefined> {
  try {
    const { stdout } = await promisify(execFile)(binary, ["--version"], {
      timeout: VERSION_TIMEOUT_MS,
    });
    return stdout.startsWith("maze-lsp ") ? undefined : "it is not maze-lsp";
  } catch (error) {
    const { code, stderr } = error as { code?: unknown; stderr?: string };
    const firstError = stderr?.trim().split("\n")[0];
    return SYSTEM_REASONS[String(code)] ?? (firstError || "it prints no version");
  }
}

/** A bare name is left for PATH. A relative path starts at the first workspace folder. */
function expand(setting: string): string {
  if (/^~[/\\]/.test(setting)) return join(homedir(), setting.slice(2));
  if (!/[/\\]/.test(setting)) return setting;
  return resolve(workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir(), setting);
}

/** At the end of PATH, so that a maze-lsp that the user has installed comes first. */
export function addToTerminalPath(context: ExtensionContext): void {
  const variables = context.environmentVariableCollection;
  variables.description = "Adds the `maze-lsp` command.";
  // A login shell may set PATH again, so the folder is also added after the shell has started.
  variables.append("PATH", delimiter + context.asAbsolutePath(BUNDLED_FOLDER), {
    applyAtProcessCreation: true,
    applyAtShellIntegration: true,
  });
}

/** The binary to start. Throws an error for the user if there is none that runs. */
export async function findBinary(extensionPath: string): Promise<string> {
  const setting = workspace.getConfiguration("maze").get<unknown>("serverPath");
  if (workspace.isTrusted && typeof setting === "string" && setting.trim() !== "") {
    const binary = expand(setting.trim());
    const problem = await problemWith(binary);
    if (problem === undefined) return binary;
    throw new Error(
      `Cannot start ${binary}: ${problem}. Correct the setting maze.serverPath, or clear it to use the extension's own program.`,
    );
  }

  const name = process.platform === "win32" ? "maze-lsp.exe" : "maze-lsp";
  const bundled = join(extensionPath, BUNDLED_FOLDER, name);
  const problem = await problemWith(bundled);
  if (problem === undefined) return bundled;
  if (workspace.isTrusted && (await problemWith(name)) === undefined) return name;
  throw new Error(
    `Cannot start the bundled maze-lsp: ${problem}. Install the .vsix for ${process.platform}-${process.arch}, or trust this workspace and set maze.serverPath to another maze-lsp program.`,
  );
}
