"""What every benchmark needs: the programs, clocks and the rows of the table."""

import os
import resource
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

MAZE_LSP = os.environ["MAZE_LSP_BINARY"]
MIB = 1 << 20
ROOT = Path(__file__).resolve().parent.parent
# The CPU time of the textbook search on the `judge` cases, on the machine where the targets were set (AMD EPYC).
REFERENCE_SECONDS = 0.021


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


def children_cpu_seconds() -> float:
    """The CPU time of every program that was started from here and has ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_for_cpu(command: Sequence[str], stdin: Path | None = None) -> tuple[float, str]:
    """Like `run`, but it gives the CPU time."""
    before = children_cpu_seconds()
    output = run(command, stdin)[1]
    return children_cpu_seconds() - before, output


@cache
def textbook_seconds() -> float:
    """The unit of every target that has no peer of its own, so that the target holds on a slower machine too."""
    return min(run_for_cpu(["textbook_dfs"], ROOT / "tests/data/corpus/judge.maze")[0] for _ in range(15))


def scaled(seconds: float) -> float:
    """What that many seconds of the reference machine are on this one."""
    return seconds * textbook_seconds() / REFERENCE_SECONDS


def within_time(work: str, ours: str, seconds: float, reference_seconds: float) -> Row:
    """A row whose target is a time on the reference machine."""
    peer = f"textbook search on `judge` {duration(textbook_seconds())}"
    result = times_as_long(seconds, textbook_seconds())
    target = times_as_long(reference_seconds, REFERENCE_SECONDS)
    return Row(work, ours, peer, result, target, seconds <= scaled(reference_seconds))


def project(setup: Setup, name: str, limits: str) -> Path:
    """A new folder with these limits in its maze.toml."""
    folder = setup.scratch / name
    folder.mkdir()
    (folder / "maze.toml").write_text(f"[limits]\n{limits}\n")
    return folder


def square_limits(side: int) -> str:
    return f"rows = [2, {side}]\ncolumns = [2, {side}]\nsteps = [1, {side * side}]"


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


def times_as_long(ours: float, peer: float) -> str:
    ratio = ours / peer
    return f"{ratio:,.0f} times as long" if ratio >= 10 else f"{ratio:.2g} times as long"
