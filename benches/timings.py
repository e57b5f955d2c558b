"""The time of every command, and of every request through Neovim, on a small and a large problem from the seed."""

import json
import os
import shutil
import subprocess
from contextlib import chdir
from itertools import islice
from pathlib import Path
from random import Random

import grids
from editor_rows import SERVER, clean_cases
from measure import MAZE_LSP, ROOT, Setup, duration, project, require, run, square_limits

TESTS = "data/1.in"
SOLUTION = "submissions/accepted/right.cpp"
COMMANDS = [
    f"solve {TESTS}",
    f"solve --format json {TESTS}",
    f"solve --lengths {TESTS}",
    "solve --write data",
    f"show {TESTS}",
    f"show --format svg --case 1 {TESTS}",
    f"show --format html --case 1 {TESTS}",
    "check data",
    "fmt data",
    "audit data",
    "gen",
    f"stress {SOLUTION}",
    "verify",
    "package --format zip --out plain.zip",
    "package --format kattis --out kattis.zip",
    "package --format hydro --out hydro.zip",
    "completions bash",
]


def make_problem(setup: Setup, name: str, limits: str, cases: list[grids.Case]) -> Path:
    folder = project(setup, name, limits)
    for file in (TESTS, SOLUTION):
        (folder / file).parent.mkdir(parents=True)
    (folder / TESTS).write_text(grids.as_file(cases))
    # The textbook solution works only within HDU's limits.
    if not limits:
        shutil.copy(ROOT / "examples/right.cpp", folder / SOLUTION)
    return folder


def time_commands(folder: Path) -> dict[str, float]:
    has_solution = (folder / SOLUTION).exists()
    commands = [command for command in COMMANDS if has_solution or not command.startswith(("stress", "verify"))]
    with chdir(folder):
        return {command: run([MAZE_LSP, *command.split()])[0] for command in commands}


def time_requests(folder: Path) -> dict[str, float]:
    script = ROOT / "benches/requests.lua"
    command = [os.environ["NVIM_BINARY"], "--clean", "-n", "-l", str(script), str(folder / TESTS), *SERVER]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    require(done.returncode == 0, f"Neovim failed: {done.stderr}")
    return dict(json.loads(done.stdout))


def table(setup: Setup) -> list[list[str]]:
    """A table, with its heading."""
    random = Random(setup.seed)
    ordinary = list(islice(clean_cases(setup.seed), 100_000))
    large_grid = grids.filled(grids.scattered(random, 300, 300, 0.1), 0.8)
    columns = {}
    for heading, limits, cases in [
        ("10 cases", "", ordinary[:10]),
        ("100,000 cases", "", ordinary),
        ("one 300x300 grid", square_limits(300), [large_grid]),
    ]:
        folder = make_problem(setup, f"timings-{len(cases)}", limits, cases)
        columns[heading] = time_commands(folder) | time_requests(folder)
    lines = [
        [f"`{work}`", *(duration(times[work]) if work in times else "-" for times in columns.values())]
        for work in columns["10 cases"]
    ]
    return [["command or request", *columns], *lines]
