// Choosing the server's binary.
import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { workspace } from "vscode";

/** A virus scanner can hold up a new binary for many seconds. */
const VERSION_TIMEOUT_MS = 20_000;

const SYSTEM_REASONS: Record<string, string> = {
  ENOENT: "there is no such file",
  EACCES: "it is not executable",
  ENOEXEC: "it was built for another system",
};

/** Why `binary` cannot serve, or nothing if it can. */
async function faultOf(binary: string): Promise<string | undefined> {
  try {
    const { stdout } = await promisify(execFile)(binary, ["--version"], {
      timeout: VERSION_TIMEOUT_MS,
    });
    return stdout.startsWith("maze-lsp ") ? undefined : "it is not maze-lsp";
  } catch (error) {
    const { code, stderr } = error as { code?: unknown; stderr?: string };
    const complaint = stderr?.trim().split("\n")[0];
    return SYSTEM_REASONS[String(code)] ?? (complaint || "it does not answer --version");
  }
}

/** A bare name is left for PATH. A relative path starts at the first workspace folder. */
function expand(setting: string): string {
  if (/^~[/\\]/.test(setting)) return join(homedir(), setting.slice(2));
  if (!/[/\\]/.test(setting)) return setting;
  return resolve(workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir(), setting);
}

/** The binary to start. Throws an error for the user if there is none that runs. */
export async function findBinary(extensionPath: string): Promise<string> {
  const setting = workspace.getConfiguration("maze").get<unknown>("serverPath");
  if (workspace.isTrusted && typeof setting === "string" && setting.trim() !== "") {
    const binary = expand(setting.trim());
    const fault = await faultOf(binary);
    if (fault === undefined) return binary;
    throw new Error(
      `Cannot start ${binary}: ${fault}. Correct the setting maze.serverPath, or clear it to use the bundled server.`,
    );
  }

  const name = process.platform === "win32" ? "maze-lsp.exe" : "maze-lsp";
  const bundled = join(extensionPath, "server", name);
  const fault = await faultOf(bundled);
  if (fault === undefined) return bundled;
  if (workspace.isTrusted && (await faultOf(name)) === undefined) return name;
  throw new Error(
    `Cannot start the bundled maze-lsp: ${fault}. Install the .vsix for ${process.platform}-${process.arch}, or name a binary in the setting maze.serverPath, which needs a trusted workspace.`,
  );
}
