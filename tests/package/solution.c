// A right solution for small grids, with or without `0 0 0`.
#include <stdio.h>

static int rows, columns, steps;
static char grid[8][9];

static int escapes(int row, int column, int left) {
    if (row < 0 || row >= rows || column < 0 || column >= columns || left < 0) return 0;
    if (grid[row][column] == 'X') return 0;
    if (grid[row][column] == 'D') return left == 0;
    grid[row][column] = 'X';
    int found = escapes(row - 1, column, left - 1) || escapes(row + 1, column, left - 1) ||
                escapes(row, column - 1, left - 1) || escapes(row, column + 1, left - 1);
    grid[row][column] = '.';
    return found;
}

int main(void) {
    while (scanf("%d %d %d", &rows, &columns, &steps) == 3 && rows > 0) {
        for (int row = 0; row < rows; row++)
            if (scanf("%8s", grid[row]) != 1) return 1;
        int start = 0;
        while (grid[start / columns][start % columns] != 'S') start++;
        puts(escapes(start / columns, start % columns, steps) ? "YES" : "NO");
    }
    return 0;
}
