/* Wrong: asks whether the door can be reached within T seconds, not at exactly T. */
#include <stdio.h>

static int rows, columns, limit, best[8][8];
static char grid[8][8];

static int reaches(int row, int column, int time) {
    if (row < 0 || row >= rows || column < 0 || column >= columns) return 0;
    if (grid[row][column] == 'X' || time > limit || time >= best[row][column]) return 0;
    best[row][column] = time++;
    return grid[row][column] == 'D' || reaches(row + 1, column, time) ||
           reaches(row - 1, column, time) || reaches(row, column + 1, time) ||
           reaches(row, column - 1, time);
}

int main(void) {
    while (scanf("%d %d %d", &rows, &columns, &limit) == 3 && rows > 0) {
        int start = 0;
        for (int cell = 0; cell < rows * columns; cell++) {
            char *place = &grid[cell / columns][cell % columns];
            if (scanf(" %c", place) != 1) return 1;
            if (*place == 'S') start = cell;
            best[cell / columns][cell % columns] = limit + 1;
        }
        puts(reaches(start / columns, start % columns, 0) ? "YES" : "NO");
    }
    return 0;
}
