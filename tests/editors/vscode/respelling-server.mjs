#!/usr/bin/env node
// Runs maze-lsp, and writes `$` wherever it writes `%24`. The last URI so spelled goes to `respelled`.
import { spawn } from "node:child_process";
import fs from "node:fs";

const server = spawn(process.env.MAZE_LSP_BINARY, process.argv.slice(2), {
  stdio: ["inherit", "pipe", "inherit"],
});

function send(message) {
  const respelled = message.replaceAll("%24", () => "$");
  const uri = /file:[^"]*\$/.exec(respelled);
  if (uri) fs.writeFileSync(`${import.meta.dirname}/respelled`, uri[0]);
  process.stdout.write(`Content-Length: ${Buffer.byteLength(respelled)}\r\n\r\n${respelled}`);
}

if (process.argv.includes("--version")) {
  server.stdout.pipe(process.stdout);
} else {
  let unread = Buffer.alloc(0);
  for await (const chunk of server.stdout) {
    unread = Buffer.concat([unread, chunk]);
    for (;;) {
      const header = /^Content-Length: (\d+)\r\n\r\n/.exec(unread.toString("latin1", 0, 40));
      const end = header ? header[0].length + Number(header[1]) : Infinity;
      if (unread.length < end) break;
      send(unread.toString("utf8", header[0].length, end));
      unread = unread.subarray(end);
    }
  }
}
