"""What every benchmark needs: the programs, clocks and the rows of the table."""

import os
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

MAZE_LSP = os.environ["MAZE_LSP_BINARY"]
MIB = 1 << 20


@dataclass(frozen=True)
class Row:
    work: str
    ours: str
    peer: str
    result: str
    target: str
    is_met: bool


@dataclass(frozen=True)
class Setup:
    scratch: Path
    corpus: Path
    seed: int


def require(holds: bool, complaint: str) -> None:
    """A figure for a wrong result is worth nothing, so the run ends there."""
    if not holds:
        raise SystemExit(f"error: {complaint}")


def run(command: Sequence[str], stdin: Path | None = None) -> tuple[float, str]:
    """The seconds from start to exit, and the output. Exit code 1 only means findings."""
    with open(stdin or os.devnull, "rb") as source:
        began = time.perf_counter()
        done = subprocess.run(command, stdin=source, capture_output=True, check=False)
        seconds = time.perf_counter() - began
    require(done.returncode in (0, 1), f"{' '.join(command)} exited with {done.returncode}: {done.stderr.decode()}")
    return seconds, done.stdout.decode()


class Peak:
    """The peak memory of a command that is run through `wrap`."""

    def __init__(self, setup: Setup) -> None:
        self.file = setup.scratch / "peak"

    def wrap(self, command: Sequence[str]) -> list[str]:
        self.file.unlink(missing_ok=True)
        return ["peak_memory", str(self.file), *command]

    def mib(self) -> float:
        return int(self.file.read_text()) / MIB


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def times_as_fast(ours: float, peer: float) -> str:
    ratio = peer / ours
    return f"{ratio:,.{0 if ratio >= 10 else 1}f} times as fast"
