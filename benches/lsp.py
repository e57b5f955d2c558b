"""The smallest LSP client that can time a server. Both servers are driven through it alike."""

import json
import os
import signal
import subprocess
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from measure import require

Json = dict[str, Any]

# A server that takes this long over a whole session has hung.
PATIENCE_SECONDS = 300
# What VS Code and Neovim both declare, of the things that the rows use.
CAPABILITIES = {
    "workspace": {"applyEdit": True},
    "textDocument": {
        "publishDiagnostics": {"versionSupport": True},
        "codeAction": {
            "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "refactor", "source"]}},
            "dataSupport": True,
            "resolveSupport": {"properties": ["edit"]},
        },
    },
}


class Client:
    def __init__(self, to_server: IO[bytes], from_server: IO[bytes]) -> None:
        self.to_server, self.from_server = to_server, from_server
        self.last_id = 0

    def send(self, message: Json) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.to_server.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.to_server.flush()

    def receive(self) -> Json:
        length = 0
        while line := self.from_server.readline().strip():
            name, _, value = line.partition(b":")
            if name.lower() == b"content-length":
                length = int(value)
        require(length > 0, "the server ended early")
        message: Json = json.loads(self.from_server.read(length))
        return message

    def wait_for(self, is_wanted: Callable[[Json], bool]) -> Json:
        """Skips other messages, and gives the server's own requests an empty answer."""
        while not is_wanted(message := self.receive()):
            if "method" in message and "id" in message:
                self.send({"id": message["id"], "result": None})
        return message

    def notify(self, method: str, params: Json) -> None:
        self.send({"method": method, "params": params})

    def request(self, method: str, params: Json | None = None) -> Json | None:
        self.last_id += 1
        self.send({"id": self.last_id, "method": method} | ({} if params is None else {"params": params}))
        response = self.wait_for(lambda message: message.get("id") == self.last_id and "method" not in message)
        require("error" not in response, f"{method} failed: {response.get('error')}")
        return response.get("result")

    def notification(self, method: str, is_wanted: Callable[[Json], bool]) -> Json:
        """The params of the next such notification."""
        params: Json = self.wait_for(lambda it: it.get("method") == method and is_wanted(it["params"]))["params"]
        return params

    def open(self, uri: str, language: str, text: str) -> None:
        document = {"uri": uri, "languageId": language, "version": 0, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})

    def replace(self, uri: str, version: int, line: int, columns: range, text: str) -> None:
        start, end = ({"line": line, "character": column} for column in (columns.start, columns.stop))
        change = {"range": {"start": start, "end": end}, "text": text}
        document = {"uri": uri, "version": version}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})

    def diagnostics(self, uri: str, version: int) -> list[Json]:
        method = "textDocument/publishDiagnostics"
        return list(
            self.notification(method, lambda it: (it["uri"], it.get("version")) == (uri, version))["diagnostics"]
        )


@contextmanager
def session(command: Sequence[str], root: Path) -> Iterator[Client]:
    """A server from `initialize` to `exit`, with `root` as its workspace."""
    root.mkdir(exist_ok=True)
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, process_group=0) as server:
        assert server.stdin and server.stdout
        watchdog = threading.Timer(PATIENCE_SECONDS, os.killpg, (server.pid, signal.SIGKILL))
        watchdog.daemon = True
        watchdog.start()
        client = Client(server.stdin, server.stdout)
        options = {"statusNotifications": True}
        folders = [{"uri": root.as_uri(), "name": root.name}]
        client.request(
            "initialize", {"capabilities": CAPABILITIES, "initializationOptions": options, "workspaceFolders": folders}
        )
        client.notify("initialized", {})
        yield client
        client.request("shutdown")
        client.send({"method": "exit"})
        server.communicate()
        watchdog.cancel()
