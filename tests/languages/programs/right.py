import sys


def escapes(grid: list[list[str]], row: int, column: int, left: int, door: tuple[int, int]) -> bool:
    if (row, column) == door:
        return left == 0
    if abs(row - door[0]) + abs(column - door[1]) > left:
        return False
    grid[row][column] = "X"
    for y, x in ((row, column + 1), (row, column - 1), (row + 1, column), (row - 1, column)):
        is_inside = 0 <= y < len(grid) and 0 <= x < len(grid[0])
        if is_inside and grid[y][x] != "X" and escapes(grid, y, x, left - 1, door):
            return True
    grid[row][column] = "."
    return False


def main() -> None:
    words = iter(sys.stdin.read().split())
    while True:
        rows, columns, time = (int(next(words)) for _ in range(3))
        if rows == 0:
            return
        grid = [list(next(words)) for _ in range(rows)]
        cells = "".join(map("".join, grid))
        row, column = divmod(cells.index("S"), columns)
        door = divmod(cells.index("D"), columns)
        is_possible = (time + row + column + sum(door)) % 2 == 0 and time < len(cells) - cells.count("X")
        print("YES" if is_possible and escapes(grid, row, column, time, door) else "NO")


main()
