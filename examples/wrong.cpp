// A solution with one common mistake. `maze-lsp stress examples/wrong.cpp` finds it, and names it.
#include <cstdio>
#include <cstdlib>

int rows, columns, seconds, doorRow, doorColumn;
char grid[8][8];

bool escapes(int row, int column, int time) {
    int spare = seconds - time - abs(row - doorRow) - abs(column - doorColumn);
    if (spare < 0 || spare % 2 != 0) return false;
    if (grid[row][column] == 'D') return time == seconds;

    const int moves[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    for (auto move : moves) {
        int r = row + move[0], c = column + move[1];
        if (r < 0 || r >= rows || c < 0 || c >= columns || grid[r][c] == 'X') continue;
        char cell = grid[r][c];
        if (cell != 'D') grid[r][c] = 'X';
        bool found = escapes(r, c, time + 1);
        grid[r][c] = cell;
        if (found) return true;
    }
    return false;
}

int main() {
    while (scanf("%d %d %d", &rows, &columns, &seconds) == 3 && rows > 0) {
        int startRow = 0, startColumn = 0, freeCells = 0;
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < columns; c++) {
                if (scanf(" %c", &grid[r][c]) != 1) return 1;
                if (grid[r][c] != 'X') freeCells++;
                if (grid[r][c] == 'S') startRow = r, startColumn = c;
                if (grid[r][c] == 'D') doorRow = r, doorColumn = c;
            }
        }
        puts(seconds < freeCells && escapes(startRow, startColumn, 0) ? "YES" : "NO");
    }
}
