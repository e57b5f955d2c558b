"""Reads and writes cases, and makes grids from a seed."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from random import Random

Cell = tuple[int, int]


@dataclass(frozen=True)
class Case:
    rows: list[str]
    steps: int

    def find(self, symbol: str) -> Cell:
        return next((r, row.index(symbol)) for r, row in enumerate(self.rows) if symbol in row)

    def is_open(self, cell: Cell) -> bool:
        r, c = cell
        return 0 <= r < len(self.rows) and 0 <= c < len(self.rows[0]) and self.rows[r][c] != "X"

    def neighbours(self, cell: Cell) -> list[Cell]:
        r, c = cell
        return [other for other in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)) if self.is_open(other)]

    def distances(self) -> dict[Cell, int]:
        """The steps from S to each cell that can be reached."""
        found = {self.find("S"): 0}
        queue = deque(found)
        while queue:
            here = queue.popleft()
            for other in self.neighbours(here):
                if other not in found:
                    found[other] = found[here] + 1
                    queue.append(other)
        return found

    def parity(self) -> int:
        return (sum(self.find("S")) + sum(self.find("D"))) % 2

    def is_path(self, cells: list[Cell]) -> bool:
        return (
            len(cells) == len(set(cells)) == self.steps + 1
            and (cells[0], cells[-1]) == (self.find("S"), self.find("D"))
            and all(map(self.is_open, cells))
            and all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(cells))
        )

    def __str__(self) -> str:
        return f"{len(self.rows)} {len(self.rows[0])} {self.steps}\n" + "".join(row + "\n" for row in self.rows)


def read_cases(path: Path) -> Iterator[Case]:
    words = iter(path.read_text().split())
    for first in words:
        rows = int(first)
        _columns = next(words)
        steps = int(next(words))
        if rows == 0:
            return
        yield Case([next(words) for _ in range(rows)], steps)


def as_file(cases: Iterable[Case]) -> str:
    return "".join(map(str, cases)) + "0 0 0\n"


def scattered(random: Random, height: int, width: int, walls: float, ends: tuple[Cell, Cell] | None = None) -> Case:
    """Walls at random, drawn again until S reaches D and most other cells. T is the shortest distance."""
    while True:
        tiles = [["X" if random.random() < walls else "." for _ in range(width)] for _ in range(height)]
        start, door = ends or (divmod(at, width) for at in random.sample(range(height * width), 2))
        tiles[start[0]][start[1]] = "S"
        tiles[door[0]][door[1]] = "D"
        rows = ["".join(row) for row in tiles]
        distances = Case(rows, 0).distances()
        if door in distances and 2 * len(distances) > height * width * (1 - walls):
            return Case(rows, distances[door])


def patterned(random: Random, side: int, is_wall: Callable[[int, int], bool]) -> Case:
    """S and D at random among the walls of a pattern."""
    tiles = [["X" if is_wall(r, c) else "." for c in range(side)] for r in range(side)]
    cells = [(r, c) for r in range(side) for c in range(side) if not is_wall(r, c)]
    for (r, c), symbol in zip(random.sample(cells, 2), "SD", strict=True):
        tiles[r][c] = symbol
    return Case(["".join(row) for row in tiles], 1)


def streets(random: Random, side: int) -> Case:
    down, across = random.randint(2, 4), random.randint(2, 4)
    return patterned(random, side, lambda r, c: r % down > 0 and c % across > 0)


def bricks(random: Random, side: int) -> Case:
    half = random.randint(2, 3)
    return patterned(random, side, lambda r, c: r % 2 == 1 and (c + r // 2 * half) % (2 * half) > 0)


def pillars(random: Random, side: int) -> Case:
    gap = random.randint(2, 4)
    return patterned(random, side, lambda r, c: r % gap == 1 and c % gap == 1)


def filled(case: Case, share: float) -> Case:
    """The same grid, with a T that takes in that share of its open cells."""
    steps = int(share * sum(len(row) - row.count("X") for row in case.rows)) - 1
    return Case(case.rows, steps - (steps - case.parity()) % 2)


def loopless(random: Random, side: int) -> Case:
    """A maze with one route from corner to corner. T is its length."""
    tiles = [["X"] * side for _ in range(side)]
    tiles[0][0] = "S"
    stack = [(0, 0)]
    while stack:
        r, c = stack[-1]
        around = ((r + 2, c), (r - 2, c), (r, c + 2), (r, c - 2))
        if fresh := [(y, x) for y, x in around if 0 <= y < side and 0 <= x < side and tiles[y][x] == "X"]:
            y, x = random.choice(fresh)
            tiles[y][x] = tiles[(r + y) // 2][(c + x) // 2] = "."
            stack.append((y, x))
        else:
            stack.pop()
    tiles[-1][-1] = "D"
    rows = ["".join(row) for row in tiles]
    return Case(rows, Case(rows, 0).distances()[side - 1, side - 1])


def longest_by_enumeration(case: Case) -> int:
    door = case.find("D")
    visited: set[Cell] = set()

    def longest_from(cell: Cell) -> int:
        if cell == door:
            return 0
        visited.add(cell)
        rests = [longest_from(other) for other in case.neighbours(cell) if other not in visited]
        visited.remove(cell)
        return max((rest + 1 for rest in rests if rest >= 0), default=-1)

    return longest_from(case.find("S"))


def rooms(random: Random, count: int) -> Case:
    """Small rooms in a row, with one doorway between each two. T is the longest path."""
    side = 5
    doorways = [random.randrange(side) for _ in range(count + 1)]
    chain = [scattered(random, side, side, 0.12, ((doorways[k], 0), (doorways[k + 1], side - 1))) for k in range(count)]
    rows = []
    for r in range(side):
        walls = ["." if r == doorway else "X" for doorway in doorways]
        walls[0] = walls[0].replace(".", "S")
        walls[-1] = walls[-1].replace(".", "D")
        insides = [room.rows[r].replace("S", ".").replace("D", ".") for room in chain]
        rows.append("".join(wall + inside for wall, inside in zip(walls, [*insides, ""], strict=True)))
    return Case(rows, sum(longest_by_enumeration(room) + 2 for room in chain))


def huge(seed: int) -> list[tuple[Case, str]]:
    """Cases and their answers. A YES is confirmed by the path that comes with it, and a NO holds by construction."""
    random = Random(seed)
    # The side, the share of walls, and the share of the open cells that the path must visit.
    kinds = [(30, 0.1, 0.95), (30, 0.2, 0.85), (50, 0.15, 0.88), (100, 0, 1), (100, 0.1, 0.95), (100, 0.2, 0.855)]
    kinds += [(300, 0.1, 0.955), (300, 0.2, 0.855), (1000, 0, 0.999998), (1000, 0.1, 0.955)]
    cases = [(filled(scattered(random, side, side, walls), share), "YES") for side, walls, share in kinds]
    for longest in (loopless(random, 301), rooms(random, 120)):
        cases += [(longest, "YES"), (Case(longest.rows, longest.steps + 2), "NO")]
    return cases
