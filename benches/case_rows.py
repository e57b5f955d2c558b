"""The rows of `gen` and `audit`: a whole test set, and whether "caught" is true of compiled programs."""

import json
import math
import resource
import subprocess
import time
from contextlib import chdir
from pathlib import Path
from statistics import median

import grids
from measure import (
    MAZE_LSP,
    Row,
    Setup,
    duration,
    project,
    require,
    run,
    run_for_cpu,
    scaled,
    square_limits,
    times_as_long,
    within_time,
)

# On the reference machine.
SET_SECONDS = 10
LIMIT_SECONDS = 1
# `gen` aims at three times the limit, but programs and machines differ. Twice the limit is late beyond doubt.
LEAST_MARGIN = 2
# Counting further would only make the benchmark longer.
MOST_SECONDS = 5
# One order for each first direction.
ORDERS = [0, 6, 12, 18]
SLOW_SOLUTIONS = ["no-parity-prune", "no-count-prune", "no-early-exit"]


def generate(setup: Setup, folder: Path, count: int) -> Path:
    run([MAZE_LSP, "gen", "--seed", str(setup.seed), "--count", str(count), "--out", str(folder / str(count))])
    return folder / str(count) / "1.in"


def called_caught(path: Path) -> list[str]:
    names: list[str] = json.loads(run([MAZE_LSP, "audit", "--format", "json", str(path)])[1])["caught"]
    return names


def cpu_seconds(name: str, order: int, file: Path, most: int = MOST_SECONDS) -> float:
    """What the slow search takes, up to about `most`. If it finishes, its answers must be right."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    with file.open("rb") as source:
        done = subprocess.run(
            ["slow_search", name, str(order)],
            stdin=source,
            capture_output=True,
            check=False,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (most, most)),
        )
    was_stopped = done.returncode < 0
    require(was_stopped or done.stdout == file.with_suffix(".ans").read_bytes(), f"{name} is wrong on {file}")
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before


def test_set(setup: Setup) -> Row:
    began = time.perf_counter()
    with chdir(project(setup, "test-set", "")):
        run([MAZE_LSP, "gen", "--seed", str(setup.seed), "--out", "data", "--files", "100"])
        run([MAZE_LSP, "solve", "--write", "data"])
        record = json.loads(run([MAZE_LSP, "audit", "--format", "json", "data"])[1])
    seconds = time.perf_counter() - began
    require([file["cases"] for file in record["files"]] == [100] * 100, "the set is not 100 files of 100 cases")
    require(not record["missed"] and not record["repeats"], "the set misses a mistake or repeats a case")
    return within_time("make, solve and audit 100 files of 100 cases", duration(seconds), seconds, SET_SECONDS)


def audit_open_grid(setup: Setup) -> Row:
    side = 440
    file = project(setup, "audit-open", square_limits(side)) / "open.maze"
    rows = ["S".ljust(side, "."), *["." * side] * (side - 2), "D".rjust(side, ".")]
    file.write_text(grids.as_file([grids.Case(rows, 100_000)]))
    ours, peer = (median(run_for_cpu([MAZE_LSP, name, str(file)])[0] for _ in range(5)) for name in ("audit", "solve"))
    return Row(
        "`audit` on an open 440x440 grid",
        f"{duration(ours)} of CPU",
        f"`solve` {duration(peer)}",
        times_as_long(ours, peer),
        "20 times as long",
        ours <= 20 * peer,
    )


def gen_large(setup: Setup) -> Row:
    def gen_seconds(side: int) -> float:
        with chdir(project(setup, f"gen-{side}", square_limits(side))):
            seconds, text = run_for_cpu([MAZE_LSP, "gen", "--seed", str(setup.seed)])
            Path("made.maze").write_text(text)
            record = json.loads(run([MAZE_LSP, "audit", "--format", "json", "made.maze"])[1])
        require(not record.get("unreached"), f"the cases of `gen` do not reach the limits of {side}x{side}")
        return seconds

    ours, peer = gen_seconds(300), gen_seconds(100)
    return Row(
        "`gen` at limits of 300x300",
        f"{duration(ours)} of CPU",
        f"at 100x100 {duration(peer)}",
        times_as_long(ours, peer),
        "3 times as long",
        ours <= 3 * peer,
    )


def caught(setup: Setup) -> Row:
    """Within the judge's limits, each search that lacks a prune is late, and the one that has them all is not."""
    folder, limit = project(setup, "caught", ""), scaled(LIMIT_SECONDS)
    file = generate(setup, folder, 100)
    require(set(SLOW_SOLUTIONS) <= set(called_caught(file)), "the default file misses a slow solution")
    quickest = min(cpu_seconds(name, 0, file) for name in SLOW_SOLUTIONS)
    unpruned = cpu_seconds("no-prune", 0, generate(setup, folder, 20))
    textbook = max(cpu_seconds("textbook-search", order, file) for order in range(24))
    return Row(
        "caught",
        f"without a prune {duration(quickest)} or more",
        f"textbook search {duration(textbook)}",
        f"{quickest / limit:.1f} times the limit, and {unpruned / limit:.1f} with no prune on 20 cases",
        f"{LEAST_MARGIN} times, and 1",
        quickest >= LEAST_MARGIN * limit and textbook < limit < unpruned,
    )


def caught_on_8x8(setup: Setup) -> Row:
    """The textbook search is late on the YES cases alone, and on the NO cases alone."""
    file = generate(setup, project(setup, "caught-8x8", "rows = [2, 8]\ncolumns = [2, 8]\nsteps = [1, 60]"), 20)
    require("textbook-search" in called_caught(file), "the file misses the textbook search")
    lines = file.read_text().splitlines(keepends=True)
    texts: dict[str, list[str]] = {"YES": [], "NO": []}
    for answer in file.with_suffix(".ans").read_text().split():
        length = 1 + int(lines[0].split()[0])
        texts[answer].append("".join(lines[:length]))
        del lines[:length]

    times, limit = list[float](), scaled(LIMIT_SECONDS)
    for answer, orders in [("YES", ORDERS), ("NO", ORDERS[:1])]:
        part = file.with_stem(answer)
        part.write_text("".join(texts[answer]))
        part.with_suffix(".ans").write_text(f"{answer}\n" * len(texts[answer]))
        times += [cpu_seconds("textbook-search", order, part, most=math.ceil(3 * limit)) for order in orders]
    quickest = min(times)
    return Row(
        "caught, 8x8",
        f"textbook search {duration(quickest)} or more",
        "none",
        f"{quickest / limit:.1f} times the limit or more, on the YES and on the NO cases",
        f"{LEAST_MARGIN} times",
        quickest >= LEAST_MARGIN * limit,
    )
