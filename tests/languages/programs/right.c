#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

char grid[8][8];
int n, m, t, doorRow, doorColumn;
const int dr[] = {0, 0, 1, -1}, dc[] = {1, -1, 0, 0};

bool dfs(int r, int c, int left) {
    if (r == doorRow && c == doorColumn) return left == 0;
    if (abs(r - doorRow) + abs(c - doorColumn) > left) return false;
    for (int i = 0; i < 4; i++) {
        int y = r + dr[i], x = c + dc[i];
        if (y < 0 || x < 0 || y >= n || x >= m || grid[y][x] == 'X') continue;
        grid[y][x] = 'X';
        if (dfs(y, x, left - 1)) return true;
        grid[y][x] = '.';
    }
    return false;
}

int main() {
#ifndef ONLINE_JUDGE
    freopen("in.txt", "r", stdin);
#endif
    while (scanf("%d %d %d", &n, &m, &t) == 3 && n) {
        int row = 0, column = 0, open = 0;
        for (int r = 0; r < n; r++) {
            scanf("%s", grid[r]);
            for (int c = 0; c < m; c++) {
                if (grid[r][c] == 'S') row = r, column = c;
                if (grid[r][c] == 'D') doorRow = r, doorColumn = c;
                open += grid[r][c] != 'X';
            }
        }
        grid[row][column] = 'X';
        bool hasParity = (t + row + column + doorRow + doorColumn) % 2 == 0;
        puts(hasParity && t < open && dfs(row, column, t) ? "YES" : "NO");
    }
    return 0;
}
