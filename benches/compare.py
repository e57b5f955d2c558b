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

import build_rows
import case_rows
import editor_rows
import page_rows
import solution_rows
import solver_rows
import timings
from measure import REFERENCE_SECONDS, ROOT, Row, Setup, duration, textbook_seconds

ROWS: dict[str, Callable[[Setup], Row]] = {
    "judge-hard": solver_rows.judge_hard,
    "judge": solver_rows.judge,
    "judge-100k": solver_rows.judge_100k,
    "medium": solver_rows.medium,
    "large": solver_rows.large,
    "stubborn": solver_rows.stubborn,
    "unfiltered": solver_rows.unfiltered,
    "unfiltered-40": solver_rows.unfiltered_40,
    "unfiltered-60": solver_rows.unfiltered_60,
    "streets": solver_rows.streets,
    "drawn": solver_rows.drawn,
    "drawn-fresh": solver_rows.drawn_fresh,
    "near-longest": solver_rows.near_longest,
    "fresh": solver_rows.fresh,
    "huge": solver_rows.huge,
    "edit": editor_rows.edit,
    "edit-large": editor_rows.edit_large,
    "hover": editor_rows.hover,
    "click": page_rows.click,
    "actions": editor_rows.code_actions,
    "actions-size": editor_rows.code_actions_size,
    "server-start": editor_rows.server_start,
    "server-start-answers": editor_rows.server_start_with_answers,
    "last-verdict": editor_rows.last_verdict,
    "memory": editor_rows.memory,
    "memory-commands": editor_rows.memory_of_commands,
    "memory-typing": editor_rows.memory_of_typing,
    "stress-right": solution_rows.right,
    "stress-plain": solution_rows.right_with_few_headers,
    "stress-wrong": solution_rows.wrong,
    "test-set": case_rows.test_set,
    "audit-open": case_rows.audit_open_grid,
    "gen-large": case_rows.gen_large,
    "caught": case_rows.caught,
    "caught-8x8": case_rows.caught_on_8x8,
    "install": build_rows.install,
}
# Each gives its heading and then its lines. They have no targets.
TABLES: dict[str, Callable[[Setup], list[list[str]]]] = {"scale": editor_rows.scale, "timings": timings.table}
NAMES = [*ROWS, *TABLES]


def arguments() -> argparse.Namespace:
    corpus = ROOT / "tests/data/corpus"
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
    unit = f"The textbook search takes {duration(textbook_seconds())} on `judge`"
    reference = f"{duration(REFERENCE_SECONDS)} on the reference machine"
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}. Peers: {peers}. {unit}, and {reference}."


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
        for table in (TABLES[name] for name in names if name in TABLES):
            heading, *lines = table(setup)
            print_heading(heading)
            for line in lines:
                print_line(line)
    return 0 if are_met else 1


if __name__ == "__main__":
    sys.exit(main())
