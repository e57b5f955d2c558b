"""Gives packages to the real verifyproblem, and bad inputs to their validator. `scripts/test package` runs it."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BINARY = os.environ["MAZE_LSP_BINARY"]
HERE = Path(__file__).resolve().parent
VERIFYPROBLEM = Path(sys.executable).with_name("verifyproblem")

VALID = 42
INVALID = 43

CASE = b"2 3 3\nSD.\nX..\n"
END = b"0 0 0\n"
LIMITS = "[limits]\nrows = [2, 5]\ncolumns = [2, 5]\nsteps = [1, 24]\ntime-ms = 1000\nmemory-mib = 256\n"
ONE_CASE = "[tests]\none-case = true\n"


class Problem(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name: str, text: str) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def maze_lsp(self, arguments: str, folder: str = ".") -> str:
        run = subprocess.run([BINARY, *arguments.split()], cwd=self.folder / folder, capture_output=True, text=True)
        self.assertEqual(run.returncode, 0, run.stderr)
        return run.stdout

    def package(self) -> Path:
        self.maze_lsp("package --format kattis --out dog")
        return self.folder / "dog"


class Verifyproblem(Problem):
    def assert_accepted(self) -> str:
        run = subprocess.run([VERIFYPROBLEM, self.package()], capture_output=True, text=True)
        printed = run.stdout + run.stderr
        self.assertEqual(run.returncode, 0, printed)
        self.assertIn("dog tested: 0 errors", printed)
        self.assertNotIn("No validator rejects", printed)
        return printed

    def test_a_problem_with_subtasks_and_submissions(self) -> None:
        solution = (HERE / "solution.c").read_text()
        self.write("maze.toml", LIMITS)
        self.write("data/small/maze.toml", "[limits]\nrows = [2, 3]\ncolumns = [2, 3]\nsteps = [1, 8]\n")
        self.write("data/small/1.in", self.maze_lsp("gen --count 10", "data/small"))
        self.write("data/large/1.in", self.maze_lsp("gen --count 20"))
        self.write("data/large/an edge.in", "// A note, and no last line.\n2 2 3\nSD\n..")
        self.write("data/sample/1.in", (CASE + END).decode())
        self.write("submissions/accepted/search.c", solution)
        self.write("submissions/wrong_answer/early.c", solution.replace("left == 0;", "left >= 0;"))
        self.maze_lsp("solve --write data")
        self.assertIn("early.c", self.assert_accepted())

    def test_a_problem_with_one_case_in_each_file(self) -> None:
        self.write("maze.toml", f'{LIMITS}{ONE_CASE}[solution]\nsource = "solution.c"\n')
        self.write("solution.c", (HERE / "solution.c").read_text())
        self.write("1.in", CASE.decode())
        self.write("2.in", "2 2 2\nSD\n..\n")
        self.assert_accepted()


def slips(text: bytes) -> set[bytes]:
    """The text with one byte removed, replaced or added, in every place."""
    changed = set()
    for place in range(len(text) + 1):
        changed.add(text[:place] + text[place + 1 :])
        for byte in b" \t\r\n07-SDX.s#\0":
            changed.add(text[:place] + bytes([byte]) + text[place:])
            changed.add(text[:place] + bytes([byte]) + text[place + 1 :])
    return changed


class Validator(Problem):
    def build(self, settings: str, valid: bytes) -> None:
        self.write("maze.toml", settings)
        self.write("1.in", valid.decode())
        source = self.package() / "input_validators/validate.cpp"
        subprocess.run(["g++", "-Wall", "-Wextra", "-Werror", "-o", self.folder / "validate", source], check=True)

    def validate(self, text: bytes, *flags: str) -> int:
        return subprocess.run([self.folder / "validate", *flags], input=text, capture_output=True).returncode

    def assert_agrees_with_check(self, texts: set[bytes]) -> None:
        verdicts = set()
        for text in sorted(texts):
            command = [BINARY, "check", "--strict", "-"]
            check = subprocess.run(command, cwd=self.folder, input=text, capture_output=True)
            expected = VALID if check.returncode == 0 else INVALID
            verdicts.add(expected)
            with self.subTest(text=text[:200]):
                self.assertEqual(self.validate(text), expected)
        self.assertEqual(verdicts, {VALID, INVALID})

    def test_it_refuses_just_what_check_refuses(self) -> None:
        self.build(LIMITS, CASE + END)
        as_typed = {path.read_bytes() for path in (HERE.parent / "data/as-typed").glob("*.maze")}
        self.assert_agrees_with_check(slips(CASE + END) | as_typed | {b"", END, CASE, CASE + END + END})

    def test_with_one_case_in_each_file(self) -> None:
        self.build(LIMITS + ONE_CASE, CASE)
        self.assert_agrees_with_check(slips(CASE) | {b"", END, CASE + END, CASE + b"2 2 1\nSD\n..\n"})

    def test_a_group_has_its_own_limits(self) -> None:
        self.build(LIMITS, CASE + END)
        flags = ["columns=2..3", "columns=2..2", "rows=3..5", "steps=1..2"]
        self.assertEqual([self.validate(CASE + END, flag) for flag in flags], [VALID, INVALID, INVALID, INVALID])


if __name__ == "__main__":
    unittest.main()
