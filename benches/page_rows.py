"""The page's row: drawing with the mouse in real VS Code."""

import json
from pathlib import Path
from statistics import median

from measure import Row, Setup, duration, require, run

FRAME_SECONDS = 1 / 60
ROOT = Path(__file__).resolve().parent.parent
# Only this row needs VS Code, so it is set up here.
SCRIPT = 'set -e; cd "$0"; source scripts/tools.sh; need_vscode >&2; node tests/editors/bench/click.js'


def click(_: Setup) -> Row:
    """The work is the page's handling of the press, and the layout and painting of the next frame."""
    _seconds, output = run(["bash", "-c", SCRIPT, str(ROOT)])
    require(bool(output), "tests/editors/bench/click.js failed. `scripts/test vscode` shows whether VS Code runs here")
    clicks = json.loads(output)
    work, cpu, verdict = (median(times[name] for times in clicks) / 1000 for name in ("work", "cpu", "verdict"))
    in_first_frame = sum(times["isInFirstFrame"] for times in clicks)
    return Row(
        "A click on a 30x30 grid in VS Code, until its wall is drawn",
        f"{duration(work)}, with {duration(cpu)} of CPU time; the new verdict after {duration(verdict)}",
        f"one frame at 60 Hz, {duration(FRAME_SECONDS)}",
        f"{work / FRAME_SECONDS:.2f} of a frame; {in_first_frame} of {len(clicks)} walls in the next frame",
        "within a frame",
        work <= FRAME_SECONDS and in_first_frame == len(clicks),
    )
