"""Measures maze-lsp beside its peers. Exits with 1 on a missed target or a wrong result."""

import argparse
import os
import platform
import re
import sys
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import case_rows
import editor_rows
import solution_rows
import solver_rows
from measure import Row, Setup

ROWS: dict[str, Callable[[Setup], Row]] = {
    "judge-hard": solver_rows.judge_hard,
    "judge": solver_rows.judge,
    "medium": solver_rows.medium,
    "large": solver_rows.large,
    "stubborn": solver_rows.stubborn,
    "unfiltered": solver_rows.unfiltered,
    "unfiltered-40": solver_rows.unfiltered_40,
    "fresh": solver_rows.fresh,
    "huge": solver_rows.huge,
    "edit": editor_rows.edit,
    "edit-large": editor_rows.edit_large,
    "hover": editor_rows.hover,
    "memory": editor_rows.memory,
    "memory-commands": editor_rows.memory_of_commands,
    "memory-typing": editor_rows.memory_of_typing,
    "stress-right": solution_rows.right,
    "stress-plain": solution_rows.right_with_few_headers,
    "stress-wrong": solution_rows.wrong,
    "test-set": case_rows.test_set,
    "caught": case_rows.caught,
    "caught-8x8": case_rows.caught_on_8x8,
}
NAMES = [*ROWS, "scale"]


def arguments() -> argparse.Namespace:
    corpus = Path(__file__).resolve().parent.parent / "tests/data/corpus"
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(NAMES)} (default: all)")
    parser.add_argument("--seed", type=int, default=1, help="for the cases that are generated")
    parser.add_argument("--corpus", type=Path, default=corpus, help="a folder of TIER.maze and TIER.ans")
    parsed = parser.parse_args()
    if unknown := [name for name in parsed.rows if name not in NAMES]:
        parser.error(f"no row is called {unknown[0]}. Choose from {', '.join(NAMES)}")
    return parsed


def print_line(cells: list[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_heading(cells: list[str]) -> None:
    print()
    print_line(cells)
    print("|" + "---|" * len(cells), flush=True)


def machine() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", info.read_text() if info.exists() else "")
    processor = model[1] if model else platform.machine()
    peers = f"OR-Tools {version('ortools')} and ruff {version('ruff')}"
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}. Peers: {peers}."


def main() -> int:
    parsed = arguments()
    print(machine())
    names, are_met = parsed.rows or NAMES, True
    with TemporaryDirectory() as scratch:
        setup = Setup(Path(scratch), parsed.corpus, parsed.seed)
        if benchmarks := [ROWS[name] for name in names if name in ROWS]:
            print_heading(["work", "maze-lsp", "peer", "result", "target", "met"])
        for row in (benchmark(setup) for benchmark in benchmarks):
            print_line([row.work, row.ours, row.peer, row.result, row.target, "yes" if row.is_met else "NO"])
            are_met &= row.is_met
        if "scale" in names:
            heading, *lines = editor_rows.scale(setup)
            print_heading(heading)
            for line in lines:
                print_line(line)
    return 0 if are_met else 1


if __name__ == "__main__":
    sys.exit(main())
