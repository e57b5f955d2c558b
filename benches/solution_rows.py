"""How long `stress` takes on a student's C++ source, builds included, beside the compiler alone."""

import json
import os
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import MAZE_LSP, Row, Setup, duration, require

# It includes <bits/stdc++.h>, as most students' programs do, and that is most of the time of a build.
RIGHT = (Path(__file__).resolve().parent.parent / "tests/languages/programs/right.cpp").read_text()
MARKS_THE_START = "grid[row][column] = 'X';"
RUNS = 3


def best_time(command: Sequence[str], folder: Path) -> tuple[float, str]:
    """The fewest seconds by the clock in several runs, each with an empty cache of builds, and the output."""
    seconds = []
    for number in range(RUNS):
        home = folder / f"home-{number}"
        environment = {**os.environ, "XDG_CACHE_HOME": str(home), "HOME": str(home)}
        began = time.perf_counter()
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
        seconds.append(time.perf_counter() - began)
        require(done.returncode in (0, 1), f"{' '.join(command)} exited with {done.returncode}: {done.stderr}")
    return min(seconds), done.stdout


def row(setup: Setup, work: str, source: str, causes: list[str], most_builds: float) -> Row:
    with TemporaryDirectory(dir=setup.scratch) as name:
        folder = Path(name)
        (folder / "solution.cpp").write_text(source)
        peer, _ = best_time(["g++", "-O2", "solution.cpp"], folder)
        command = [MAZE_LSP, "stress", "--format", "json", "--seed", str(setup.seed), "solution.cpp"]
        ours, output = best_time(command, folder)
    report = json.loads(output)
    outcome = "wrong-answer" if causes else "passed"
    require(report["outcome"] == outcome and report["causes"] == causes, f"stress said: {report['message']}")
    return Row(
        work=work,
        ours=duration(ours),
        peer=f"g++ -O2 alone: {duration(peer)}",
        result=f"{ours / peer:.1f} times one build",
        target=f"at most {most_builds:g} times",
        is_met=ours <= most_builds * peer,
    )


def right(setup: Setup) -> Row:
    return row(setup, "Build and pass a right C++ solution", RIGHT, [], 1.5)


def right_with_few_headers(setup: Setup) -> Row:
    source = RIGHT.replace("#include <bits/stdc++.h>", "#include <cstdio>\n#include <cstdlib>\n#include <iostream>")
    return row(setup, "The same, without `<bits/stdc++.h>`", source, [], 4)


def wrong(setup: Setup) -> Row:
    source = RIGHT.replace(MARKS_THE_START, "")
    return row(setup, "Build a wrong one, and name its mistake", source, ["start-unmarked"], 1.5)
