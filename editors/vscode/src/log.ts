// Copies the server's standard error to the log, each line at its own level.
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { LogLevel, window, type LogOutputChannel } from "vscode";

/** A line of `tracing`: time, level, module, message. The channel adds a time and a level itself. */
const TRACING_LINE = /^\S+\s+(?<level>ERROR|WARN|INFO|DEBUG|TRACE) \S+: (?<message>.*)$/;

/** Together these are longer than the start of a window on a busy machine. */
const SHOW_ATTEMPTS = 20;
const SHOW_PAUSE_MS = 500;

function showsDebug(log: LogOutputChannel): boolean {
  return log.logLevel === LogLevel.Debug || log.logLevel === LogLevel.Trace;
}

/** The server's MAZE_LOG: the user's own, or else what the channel is set to show. */
export function serverLogLevel(log: LogOutputChannel): string {
  return process.env.MAZE_LOG ?? (showsDebug(log) ? "debug" : "info");
}

function write(log: LogOutputChannel, line: string): void {
  // A line in any other form, such as a panic, is an error.
  const { level = "ERROR", message = line } = TRACING_LINE.exec(line)?.groups ?? {};
  if (level === "ERROR") log.error(message);
  else if (level === "WARN") log.warn(message);
  else if (level !== "INFO" && showsDebug(log)) log.debug(message);
  // This includes the debug lines that MAZE_LOG asks for, which the channel would otherwise hide.
  else log.info(message);
}

export function forwardToLog(input: Readable, log: LogOutputChannel): void {
  createInterface({ input, crlfDelay: Infinity }).on("line", (line) => {
    write(log, line);
  });
}

function isVisible(log: LogOutputChannel): boolean {
  return window.visibleTextEditors.some(
    ({ document: { uri } }) => uri.scheme === "output" && uri.path.includes(log.name),
  );
}

/** VS Code ignores `show` for a new channel, and Show Log may be what starts the extension. */
export async function showLog(log: LogOutputChannel): Promise<void> {
  const preserveFocus = true;
  for (let attempt = 0; attempt < SHOW_ATTEMPTS; attempt++) {
    log.show(preserveFocus);
    await sleep(SHOW_PAUSE_MS);
    if (isVisible(log)) return;
  }
}
