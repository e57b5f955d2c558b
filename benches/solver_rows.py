"""The solver's rows: `maze-lsp solve` as a whole process, beside the textbook search and CP-SAT."""

import json
import time
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import cpsat
import grids
from measure import MAZE_LSP, Peak, Row, Setup, duration, require, run, run_for_cpu, scaled, times_as_fast, within_time

# Both budgets are in seconds of the reference machine.
BUDGET_SECONDS = 10
# What a case gets in the rows on grids that nobody picked.
SHORT_BUDGET_SECONDS = 2


def solve_command(seconds: int) -> list[str]:
    return [MAZE_LSP, "solve", "--budget-ms", str(round(1000 * scaled(seconds)))]


def count_decided(who: str, verdicts: list[str], file: Path) -> int:
    """Also requires that none of them is wrong."""
    answers = file.with_suffix(".ans").read_text().split()
    require(len(verdicts) == len(answers), f"{who} gave {len(verdicts)} verdicts for {len(answers)} cases")
    for number, (verdict, answer) in enumerate(zip(verdicts, answers, strict=True), 1):
        require(verdict in (answer, "UNKNOWN"), f"{who} says {verdict} for case {number} of {file.name}")
    return len(verdicts) - verdicts.count("UNKNOWN")


def check_paths(file: Path, seconds: int) -> None:
    """Checks each path with code that shares nothing with the solver. This run is not timed."""
    records = run([*solve_command(seconds), "--format", "json"], file)[1].splitlines()
    for case, record in zip(grids.read_cases(file), map(json.loads, records), strict=True):
        if record["verdict"] == "YES":
            path = [(row, column) for row, column in record["path"]]
            require(case.is_path(path), f"the path of case {record['case']} of {file.name} is not legal")


def against_textbook(file: Path, rounds: int, target: int) -> Row:
    tier = file.stem
    check_paths(file, BUDGET_SECONDS)
    ours: list[float] = []
    theirs: list[float] = []
    # They take turns, so that a change in the machine's load falls on both.
    for _ in range(rounds):
        for command, times in [(["textbook_dfs"], theirs), *[(solve_command(BUDGET_SECONDS), ours)] * 5]:
            seconds, output = run(command, file)
            verdicts = output.split()
            require(count_decided(command[0], verdicts, file) == len(verdicts), f"{tier} is not all decided")
            times.append(seconds)
    our = median(ours)
    their = median(theirs)
    peer = f"textbook search {duration(their)}"
    return Row(tier, duration(our), peer, times_as_fast(our, their), f"{target} times", their >= target * our)


def against_cpsat(setup: Setup, tier: str, share: float, target: int, our_seconds: int = BUDGET_SECONDS) -> Row:
    file = setup.corpus / f"{tier}.maze"
    cases = list(grids.read_cases(file))
    check_paths(file, our_seconds)
    runs = [run(solve_command(our_seconds), file) for _ in range(5)]
    our = median(seconds for seconds, _ in runs)
    decided = min(count_decided("maze-lsp", output.split(), file) for _, output in runs)

    began = time.perf_counter()
    verdicts = [cpsat.solve(case, scaled(BUDGET_SECONDS)) for case in cases]
    their = time.perf_counter() - began

    needed = round(share * len(cases))
    return Row(
        tier,
        f"{decided} of {len(cases)} in {duration(our)}",
        f"CP-SAT {count_decided('CP-SAT', verdicts, file)} in {duration(their)}",
        times_as_fast(our, their),
        f"{needed} decided, {target} times",
        decided >= needed and their >= target * our,
    )


def judge_hard(setup: Setup) -> Row:
    return against_textbook(setup.corpus / "judge-hard.maze", rounds=3, target=1000)


def judge(setup: Setup) -> Row:
    """Much of the time is the start of the process, so this ratio differs most between machines."""
    return against_textbook(setup.corpus / "judge.maze", rounds=21, target=2)


def judge_100k(setup: Setup) -> Row:
    file = setup.scratch / "judge-100k.maze"
    file.write_text(grids.as_file(list(grids.read_cases(setup.corpus / "judge.maze")) * 20))
    file.with_suffix(".ans").write_text((setup.corpus / "judge.ans").read_text() * 20)
    return against_textbook(file, rounds=7, target=10)


def streets(setup: Setup) -> Row:
    return against_cpsat(setup, "streets", share=1, target=10, our_seconds=SHORT_BUDGET_SECONDS)


def medium(setup: Setup) -> Row:
    return against_cpsat(setup, "medium", share=1, target=50)


def large(setup: Setup) -> Row:
    return against_cpsat(setup, "large", share=0.95, target=5)


def stubborn(setup: Setup) -> Row:
    return against_cpsat(setup, "stubborn", share=1, target=10, our_seconds=SHORT_BUDGET_SECONDS)


def list_lengths(setup: Setup, cases: list[grids.Case]) -> tuple[float, list[dict[str, Any]]]:
    """The time of `solve --lengths`, and its record of each case."""
    file = setup.scratch / "lengths.maze"
    file.write_text(grids.as_file(cases))
    seconds, output = run([*solve_command(SHORT_BUDGET_SECONDS), "--lengths", "--format", "json"], file)
    return seconds, [json.loads(line) for line in output.splitlines()]


def every_length(setup: Setup, name: str, cases: list[grids.Case], share: float) -> Row:
    """Counts the complete lists of feasible T. The peer, in the same time, only has to prove the longest path."""
    seconds, records = list_lengths(setup, cases)

    began = time.perf_counter()
    longest = [cpsat.longest(case, scaled(SHORT_BUDGET_SECONDS)) for case in cases]
    their = time.perf_counter() - began

    for record, steps in zip(records, longest, strict=True):
        if record["lengths_complete"] and steps is not None:
            complaint = f"CP-SAT's longest path in case {record['case']} of {name} has {steps} steps"
            require(max(record["lengths"], default=0) == steps, complaint)
    complete = sum(record["lengths_complete"] for record in records)
    needed = round(share * len(cases))
    return Row(
        name,
        f"{complete} of {len(cases)} in {duration(seconds)}",
        f"CP-SAT {len(cases) - longest.count(None)} in {duration(their)}",
        times_as_fast(seconds, their),
        f"{needed} complete",
        complete >= needed,
    )


def unfiltered_cases(setup: Setup, sides: range) -> list[grids.Case]:
    return [case for case in grids.read_cases(setup.corpus / "unfiltered.maze") if len(case.rows) in sides]


def unfiltered(setup: Setup) -> Row:
    return every_length(setup, "unfiltered", unfiltered_cases(setup, range(31)), share=1)


def unfiltered_40(setup: Setup) -> Row:
    return every_length(setup, "unfiltered-40", unfiltered_cases(setup, range(31, 41)), share=0.8)


def unfiltered_60(setup: Setup) -> Row:
    cases = list(grids.read_cases(setup.corpus / "unfiltered-60.maze"))
    return every_length(setup, "unfiltered-60", cases, share=20 / 24)


def drawn(setup: Setup) -> Row:
    return every_length(setup, "drawn", list(grids.read_cases(setup.corpus / "drawn.maze")), share=1)


def drawn_fresh(setup: Setup) -> Row:
    random = Random(setup.seed)
    patterns = [grids.streets, grids.streets, grids.bricks, grids.pillars]
    cases = [pattern(random, side) for pattern in patterns for side in (13, 19, 25, 25, 31, 31)]
    return every_length(setup, "drawn-fresh", cases, share=1)


def near_longest(setup: Setup) -> Row:
    """A T that is 2% below the longest path known, on grids from the seed."""
    random = Random(setup.seed)
    walls = (0.1, 0.15, 0.2)
    cases = [grids.scattered(random, side, side, share) for side in (40, 50, 60, 70) for share in walls]
    longest = [max(record["lengths"]) for record in list_lengths(setup, cases)[1]]
    file = setup.scratch / "near-longest.maze"
    file.write_text(
        grids.as_file(
            grids.Case(case.rows, steps - steps // 100 * 2) for case, steps in zip(cases, longest, strict=True)
        )
    )
    check_paths(file, BUDGET_SECONDS)
    seconds, output = run_for_cpu(solve_command(BUDGET_SECONDS), file)
    require(output.split() == ["YES"] * len(cases), "a T near the longest path was not found")
    return within_time("near-longest", f"{len(cases)} YES in {duration(seconds)} of CPU", seconds, 1)


def fresh(setup: Setup) -> Row:
    """Grids from the seed, small enough for CP-SAT to confirm most of our longest paths, and so the NOs above them."""
    random = Random(setup.seed)
    cases = [grids.scattered(random, side, side, random.uniform(0.05, 0.3)) for side in [12, 16, 20] * 10]
    return every_length(setup, "fresh", cases, share=1)


def huge_file(setup: Setup) -> Path:
    """The corpus's, if it has one. The repository's does not, because the file is over 2 MB."""
    file = setup.corpus / "huge.maze"
    if not file.exists():
        file = setup.scratch / "huge.maze"
        cases = grids.huge(setup.seed)
        file.write_text(grids.as_file(case for case, _ in cases))
        file.with_suffix(".ans").write_text("\n".join(answer for _, answer in cases))
    return file


def huge(setup: Setup) -> Row:
    file = huge_file(setup)
    peak = Peak(setup)
    check_paths(file, 3)
    seconds, output = run(peak.wrap(solve_command(3)), file)
    decided = count_decided("maze-lsp", output.split(), file)
    count = len(output.split())
    ours = f"{decided} of {count} in {duration(seconds)}"
    is_met = decided == count and peak.mib() <= 512
    return Row("huge", ours, "none", f"{peak.mib():.0f} MiB", "all, within 512 MiB", is_met)
