"""Gives packages to verifyproblem and to Hydro's code, and bad inputs to their validator. See scripts/test."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
import zipfile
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

    def write(self, name: str, text: str, encoding: str = "utf-8") -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding)

    def maze_lsp(self, arguments: str, folder: str = ".") -> str:
        run = subprocess.run([BINARY, *arguments.split()], cwd=self.folder / folder, capture_output=True, text=True)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
        return run.stdout

    def package(self) -> Path:
        self.maze_lsp("package --format kattis --out dog")
        return self.folder / "dog"

    def unzipped(self, package_format: str) -> Path:
        self.maze_lsp(f"package --format {package_format} --out dog.zip")
        with zipfile.ZipFile(self.folder / "dog.zip") as archive:
            archive.extractall(self.folder / "dog")
        return self.folder / "dog"


class Verifyproblem(Problem):
    def assert_accepted(self) -> str:
        self.maze_lsp("verify")
        run = subprocess.run([VERIFYPROBLEM, self.unzipped("kattis")], capture_output=True, text=True)
        printed = run.stdout + run.stderr
        self.assertEqual(run.returncode, 0, printed)
        self.assertIn("dog tested: 0 errors", printed)
        self.assertNotIn("No validator rejects", printed)
        return printed

    def test_a_contest_with_scores_and_sources_as_users_save_them(self) -> None:
        solution = (HERE / "solution.c").read_text()
        small_only = solution.replace("int start = 0;", "if (rows > 3 || columns > 3) return 0;\nint start = 0;")
        guarded = '#ifndef ONLINE_JUDGE\nfreopen("in.txt", "r", stdin);\n#endif\n    while (scanf'
        self.write("maze.toml", f'{LIMITS}[scores]\n"wrong_answer/small.c" = 30\n')
        sizes = "[limits]\nrows = [2, 3]\ncolumns = [2, 3]\nsteps = [1, 8]\n"
        self.write("data/small/maze.toml", f"{sizes}[subtask]\nscore = 30\n")
        self.write("data/large/maze.toml", f"{LIMITS}[subtask]\nscore = 70\n")
        self.write("data/small/1.in", self.maze_lsp("gen --count 10", "data/small"))
        self.write("data/large/1.in", self.maze_lsp("gen --count 20"))
        self.write("data/large/an edge.maze", "// A note, and no last line.\n2 2 3\nSD\n..")
        self.write("data/sample/1.in", (CASE + END).decode())
        self.write("submissions/accepted/search.c", solution)
        self.write("submissions/accepted/GUARDED.C", solution.replace("    while (scanf", guarded), "utf-16")
        self.write("submissions/accepted/parts/main.c", '#include "search.h"\n')
        self.write("submissions/accepted/parts/search.h", f"// 迷宫\n{solution}", "gbk")
        self.write("submissions/partially_accepted/small.c", small_only)
        self.write("submissions/wrong_answer/small.c", small_only)
        self.write("submissions/wrong_answer/early.c", solution.replace("left == 0;", "left >= 0;"))
        self.maze_lsp("solve --write data")
        printed = self.assert_accepted()
        for name in ["accepted/GUARDED.c", "accepted/parts"]:
            self.assertIn(f"{name} (C) OK: AC (100)", printed)
        for name in ["small.c", "small_2.c"]:
            self.assertIn(f"partially_accepted/{name} (C) OK: AC (30)", printed)
        self.assertIn("wrong_answer/early.c (C) OK: WA", printed)

    def test_one_case_in_each_file_and_limits_that_the_format_cannot_keep(self) -> None:
        limits = "[limits]\ntime-ms = 100\nmemory-mib = 32\n"
        self.write("maze.toml", f'{limits}{ONE_CASE}[solution]\nsource = "solution.c"\n')
        solution = (HERE / "solution.c").read_text()
        spins = "#include <time.h>\n" + solution.replace("int start = 0;", "while (clock() < 200000);\nint start = 0;")
        self.write("submissions/time_limit_exceeded/under_a_second.c", spins)
        # It is wrong on the first file and crashes on the second.
        self.write("submissions/run_time_error/late.c", solution.replace("puts(", "if (steps == 2) return 1;\nputs(!"))
        self.write("solution.c", (HERE / "solution.c").read_text())
        self.write("1.in", CASE.decode())
        self.write("2.in", "2 2 2\nSD\n..\n")
        self.assertIn("run_time_error/late.c (C) OK: RTE", self.assert_accepted())

    def test_a_solution_that_only_sleeps_is_left_out(self) -> None:
        solution = (HERE / "solution.c").read_text()
        self.write("1.in", (CASE + END).decode())
        self.write("submissions/accepted/search.c", solution)
        sleeps = "#include <unistd.h>\n" + solution.replace("int start = 0;", "sleep(60);\nint start = 0;")
        self.write("submissions/time_limit_exceeded/sleeps.c", sleeps)
        self.assertNotIn("sleeps.c", self.assert_accepted())


class Hydro(Problem):
    def subtasks(self) -> list[tuple[int, list[tuple[str, str, int, int]]]]:
        """Each score, with the input, output, time and memory of each of its files."""
        command: list[str | Path] = ["node", HERE / "read_with_hydro.cjs", self.unzipped("hydro") / "dog/testdata"]
        subtasks = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        self.assertEqual({subtask["type"] for subtask in subtasks}, {"min"})
        return [
            (subtask["score"], [(it["input"], it["output"], it["time"], it["memory"]) for it in subtask["cases"]])
            for subtask in subtasks
        ]

    def setUp(self) -> None:
        super().setUp()
        self.sample, self.easy, self.hard = (f"2 2 {steps}\nSD\n..\n0 0 0\n" for steps in [1, 2, 3])
        for folder, text in [("sample", self.sample), ("easy", self.easy), ("hard", self.hard)]:
            self.write(f"{folder}/1.in", text)
        self.write("maze.toml", "limits.time-ms = 1500")

    def test_each_subtask_has_its_score_and_its_limits(self) -> None:
        self.write("easy/maze.toml", "subtask.score = 40\nlimits.memory-mib = 32")
        self.write("hard/maze.toml", "subtask.score = 60\nlimits.time-ms = 2000")
        easy, hard = (self.easy, "NO\n", 1500, 32), (self.hard, "YES\n", 2000, 256)
        self.assertEqual(self.subtasks(), [(40, [easy]), (60, [hard]), (0, [(self.sample, "YES\n", 1500, 256)])])

    def test_a_sample_does_not_get_the_points_that_are_left_of_100(self) -> None:
        self.write("easy/maze.toml", "subtask.score = 10")
        self.write("hard/maze.toml", "subtask.score = 20")
        self.assertEqual([score for score, _ in self.subtasks()], [10, 20])

    def test_without_scores_every_file_must_be_passed(self) -> None:
        self.write("hard/maze.toml", "limits.time-ms = 2000")
        [(score, files)] = self.subtasks()
        self.assertEqual((score, [time for _, _, time, _ in files]), (100, [1500, 1500, 2000]))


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
