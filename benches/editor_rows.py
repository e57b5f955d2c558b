"""The editor's rows, beside `ruff server`, and how time and memory grow with a file."""

import json
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from random import Random
from statistics import median

import grids
from grids import Case
from lsp import Client, session
from measure import (
    MAZE_LSP,
    Peak,
    Row,
    Setup,
    children_cpu_seconds,
    duration,
    require,
    run,
    run_for_cpu,
    times_as_fast,
    times_as_long,
    within_time,
)

SERVER = [MAZE_LSP, "--stdio"]
LINES = 10_000
SAMPLES = 200
# Between keys, so that neither server is timed on a backlog that no typist could make.
PAUSE_SECONDS = 0.03
# The memory within which the largest files that the product accepts must be handled.
MEMORY_CAP_MIB = 1024
# The server checks only the form of a file with more.
MOST_SOLVED_CASES = 500_000
# One frame of the screen, on the reference machine.
FRAME_SECONDS = 0.016
TINY_CASE = "2 2 2\nS.\n.D\n"


def clean_cases(seed: int) -> Iterator[Case]:
    """Distinct cases within the judge's limits."""
    random, seen = Random(seed), set[str]()
    while True:
        height, width = random.randint(2, 6), random.randint(2, 6)
        tiles = ["S", "D", *random.choices(".X", [4, 1], k=height * width - 2)]
        random.shuffle(tiles)
        case = Case(["".join(tiles[r * width : (r + 1) * width]) for r in range(height)], random.randint(1, len(tiles)))
        if str(case) not in seen:
            seen.add(str(case))
            yield case


def maze_of_lines(seed: int) -> str:
    cases, lines = [], 1
    for case in clean_cases(seed):
        if lines >= LINES:
            break
        cases.append(case)
        lines += len(case.rows) + 1
    return grids.as_file(cases)


@dataclass(frozen=True)
class Typing:
    open_seconds: float
    median_seconds: float
    peak_mib: float


def type_into(setup: Setup, command: list[str], language: str, suffix: str, text: str, mark: str) -> Typing:
    """Types a letter after a `mark` half way down, which is a mistake, and deletes it again."""
    lines, root, peak = text.splitlines(), setup.scratch / "workspace", Peak(setup)
    line = next(number for number in range(len(lines) // 2, len(lines)) if mark in lines[number])
    column, uri, times = lines[line].index(mark) + len(mark), (root / f"typing.{suffix}").as_uri(), []
    with session(peak.wrap(command), root) as client:
        began = time.perf_counter()
        client.open(uri, language, text)
        require(not client.diagnostics(uri, 0), f"the {language} file is not clean")
        open_seconds = time.perf_counter() - began
        for version in range(1, SAMPLES + 1):
            time.sleep(PAUSE_SECONDS)
            is_mistake = version % 2 == 1
            began = time.perf_counter()
            client.replace(uri, version, line, range(column, column + (not is_mistake)), "q" * is_mistake)
            diagnostics = client.diagnostics(uri, version)
            times.append(time.perf_counter() - began)
            require(bool(diagnostics) == is_mistake, f"wrong diagnostics for {language}: {diagnostics}")
    return Typing(open_seconds, median(times), peak.mib())


@cache
def typing(setup: Setup) -> tuple[Typing, Typing]:
    python = "".join(f"v{number} = {number}\n" for number in range(1, LINES + 1))
    return (
        type_into(setup, SERVER, "maze", "maze", maze_of_lines(setup.seed), "...."),
        type_into(setup, ["ruff", "server"], "python", "py", python, "= "),
    )


def edit(setup: Setup) -> Row:
    our, their = (server.median_seconds for server in typing(setup))
    peer = f"ruff server {duration(their)}"
    return Row("edit to diagnostics", duration(our), peer, times_as_fast(our, their), "4 times", their >= 4 * our)


def edit_large(setup: Setup) -> Row:
    text = grids.as_file(islice(clean_cases(setup.seed), 100_000))
    typed = type_into(setup, SERVER, "maze", "maze", text, "....")
    share = typed.open_seconds / typed.median_seconds
    peer = f"opening it {duration(typed.open_seconds)}"
    return Row("the edit in 100,000 cases", duration(typed.median_seconds), peer, f"1/{share:.0f}", "1/20", share >= 20)


def within_cap(work: str, peaks: dict[str, float]) -> Row:
    ours = ", ".join(f"{name} {mib:.0f} MiB" for name, mib in peaks.items())
    worst = max(peaks.values())
    return Row(work, ours, "none", f"{worst / MEMORY_CAP_MIB:.0%} of 1 GiB", "1 GiB", worst < MEMORY_CAP_MIB)


def memory_of_commands(setup: Setup) -> Row:
    file, peak, peaks = setup.scratch / "tiny.maze", Peak(setup), {}
    file.write_text(TINY_CASE * ((63 << 20) // len(TINY_CASE)))
    (setup.scratch / "maze.toml").write_text('[rules]\nduplicate-case = "off"\n')
    for command in ("solve", "check", "fmt"):
        run(peak.wrap([MAZE_LSP, command, str(file)]))
        peaks[command] = peak.mib()
    (setup.scratch / "maze.toml").unlink()
    return within_cap("63 MiB of 2x2 cases", peaks)


def memory_of_typing(setup: Setup) -> Row:
    size = 50 << 20
    # A distinct case within the judge's limits takes 30 bytes on average.
    ordinary = list(islice(clean_cases(setup.seed), size // 31))
    texts = {
        "ordinary": grids.as_file(ordinary),
        "2x2": TINY_CASE * (size // len(TINY_CASE)),
        "500,000 cases": grids.as_file(ordinary[:MOST_SOLVED_CASES]),
    }
    root, peaks = setup.scratch / "workspace", {}
    uri = (root / "large.maze").as_uri()
    for name, text in texts.items():
        peak = Peak(setup)
        with session(peak.wrap(SERVER), root) as client:
            client.open(uri, "maze", text)
            client.notification("maze/status", lambda status: status["solving"] == 0)
            for version in range(1, 21):
                client.replace(uri, version, 1, range(0, 1 - version % 2), "q" * (version % 2))
                client.diagnostics(uri, version)
                time.sleep(10 * PAUSE_SECONDS)
        peaks[name] = peak.mib()
    return within_cap("typing in 50 MiB, and at the limit of cases", peaks)


def memory(setup: Setup) -> Row:
    our, their = (server.peak_mib for server in typing(setup))
    peer = f"ruff server {their:.1f} MiB"
    return Row("server memory", f"{our:.1f} MiB", peer, f"{our / their:.0%} of it", "less", our < their)


def time_hover(client: Client, uri: str, line: int) -> float:
    time.sleep(PAUSE_SECONDS)
    began = time.perf_counter()
    place = {"textDocument": {"uri": uri}, "position": {"line": line, "character": 0}}
    require(client.request("textDocument/hover", place) is not None, f"no hover on line {line}")
    return time.perf_counter() - began


def hover(setup: Setup) -> Row:
    random, root = Random(setup.seed), setup.scratch / "workspace"
    hard = [grids.filled(grids.scattered(random, 80, 80, 0.2), 0.895) for _ in range(60)]
    easy = grids.as_file(islice(clean_cases(setup.seed), SAMPLES))
    headers = [number for number, line in enumerate(easy.splitlines()[:-1]) if " " in line]
    hard_uri, easy_uri = (root / "hard.maze").as_uri(), (root / "easy.maze").as_uri()
    with session(SERVER, root) as client:
        client.open(hard_uri, "maze", grids.as_file(hard))
        client.open(easy_uri, "maze", easy)
        client.diagnostics(easy_uri, 0)
        times = [time_hover(client, easy_uri, line) for line in headers]
        # An edit that changes nothing makes the server say how much is left.
        client.replace(hard_uri, 1, 0, range(0), "")
        status = client.notification("maze/status", lambda it: (it["uri"], it["version"]) == (hard_uri, 1))
        require(status["solving"] > 0, "the hard cases were solved before the last hover")
    ours = f"median {duration(median(times))}, worst {duration(max(times))}"
    return within_time("the worst hover under load", ours, max(times), FRAME_SECONDS)


def ask_for_actions(setup: Setup, count: int) -> tuple[float, int]:
    """The time and the bytes of the code actions in a file of `count` cases with a space at the end of every line."""
    text = grids.as_file(islice(clean_cases(setup.seed), count)).replace("\n", " \n")
    root = setup.scratch / "workspace"
    uri, place = (root / "untidy.maze").as_uri(), {"line": 1, "character": 1}
    times, size = [], 0
    with session(SERVER, root) as client:
        client.open(uri, "maze", text)
        here = [it for it in client.diagnostics(uri, 0) if it["range"]["start"]["line"] <= 1]
        params = {
            "textDocument": {"uri": uri},
            "range": {"start": place, "end": place},
            "context": {"diagnostics": here},
        }
        for _ in range(15):
            time.sleep(10 * PAUSE_SECONDS)
            began = time.perf_counter()
            actions = client.request("textDocument/codeAction", params)
            times.append(time.perf_counter() - began)
            require(bool(actions), "no code action is offered in the untidy file")
            size = max(size, len(json.dumps(actions)))
    return median(times), size


@cache
def code_actions_in_large_file(setup: Setup) -> tuple[float, int]:
    return ask_for_actions(setup, 100_000)


def code_actions(setup: Setup) -> Row:
    seconds, _ = code_actions_in_large_file(setup)
    return within_time("code actions in 100,000 untidy cases", duration(seconds), seconds, FRAME_SECONDS)


def code_actions_size(setup: Setup) -> Row:
    (_, large), (_, small) = code_actions_in_large_file(setup), ask_for_actions(setup, 1_000)
    peer = f"in 1,000 cases {small:,} bytes"
    # Only numbers in the reply may get longer.
    return Row(
        "the reply with those actions",
        f"{large:,} bytes",
        peer,
        f"{large / small:.2f} times as large",
        "1.1 times as large",
        large <= 1.1 * small,
    )


def server_start(setup: Setup, has_answers: bool = False, most_checks: float = 1) -> Row:
    """The last input is broken, so its diagnostics show that the server has been through the folder."""
    root = setup.scratch / f"many-inputs-{has_answers}"
    for number, case in enumerate(islice(clean_cases(setup.seed), 50_000)):
        file = root / f"{number // 1000:02}" / f"{number:05}.maze"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(grids.as_file([case]))
    if has_answers:
        run([MAZE_LSP, "solve", "--write", str(root)])
    file.write_text(TINY_CASE.replace("D", "."))

    def start() -> tuple[float, bool]:
        before = children_cpu_seconds()
        with session(SERVER, root) as client:
            uri, order = (root / "open.maze").as_uri(), list[str]()
            client.open(uri, "maze", TINY_CASE + "0 0 0\n")
            while not {uri, file.as_uri()} <= set(order):
                order.append(client.notification("textDocument/publishDiagnostics", lambda _: True)["uri"])
        return children_cpu_seconds() - before, order[0] == uri

    # They take turns, because the first to run pays for filling the system's cache of file names.
    runs = [(run_for_cpu([MAZE_LSP, "check", str(root)])[0], *start()) for _ in range(5)]
    peer, ours = min(it[0] for it in runs), min(it[1] for it in runs)
    is_first = all(it[2] for it in runs)
    return Row(
        f"starting the server among 50,000 inputs{' with answers' if has_answers else ''}",
        f"{duration(ours)} of CPU, the open file {'first' if is_first else 'later'}",
        f"`check` {duration(peer)}",
        times_as_long(ours, peer),
        f"{most_checks:g} times as long, and the open file first",
        ours <= most_checks * peer and is_first,
    )


def server_start_with_answers(setup: Setup) -> Row:
    """Unlike `check`, the server also notes the state of every answers file, to know later whether it has changed."""
    return server_start(setup, has_answers=True, most_checks=1.5)


def last_verdict(setup: Setup) -> Row:
    text = grids.as_file(islice(clean_cases(setup.seed), 10_000))
    seconds = median(serve_once(setup, text)[1] for _ in range(5))
    return within_time("open 10,000 cases, to the last verdict", duration(seconds), seconds, 0.035)


def serve_once(setup: Setup, text: str) -> tuple[float, float, float]:
    """The time from opening a file to its diagnostics and to its last verdict, and the peak memory."""
    root, peak = setup.scratch / "workspace", Peak(setup)
    uri = (root / "scale.maze").as_uri()
    with session(peak.wrap(SERVER), root) as client:
        began = time.perf_counter()
        client.open(uri, "maze", text)
        client.diagnostics(uri, 0)
        published = time.perf_counter() - began
        client.notification("maze/status", lambda status: status["solving"] == 0)
        solved = time.perf_counter() - began
    return published, solved, peak.mib()


def scale(setup: Setup) -> list[list[str]]:
    """A table, with its heading."""
    table = [["cases", "`check`", "its memory", "open to diagnostics", "open to last verdict", "server memory"]]
    clean = list(islice(clean_cases(setup.seed), 100_000))
    broken = [Case([row.replace("D", ".") for row in case.rows], case.steps) for case in clean]
    file, peak = setup.scratch / "scale.maze", Peak(setup)
    for kind, cases in (("clean", clean), ("broken", broken)):
        for count in (1_000, 10_000, 100_000):
            text = grids.as_file(cases[:count])
            file.write_text(text)
            seconds = median(run(peak.wrap([MAZE_LSP, "check", str(file)]))[0] for _ in range(3))
            checked = [duration(seconds), f"{peak.mib():.0f} MiB"]
            published, solved, mib = serve_once(setup, text)
            table.append([f"{count:,} {kind}", *checked, duration(published), duration(solved), f"{mib:.0f} MiB"])
    return table
