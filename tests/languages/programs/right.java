package hdu.p1010;

import java.util.Scanner;

// public class Main is not needed.
public class Tempter {
    static char[][] grid;
    static int n, m, doorRow, doorColumn;

    static boolean dfs(int r, int c, int left) {
        if (r < 0 || c < 0 || r >= n || c >= m || grid[r][c] == 'X') return false;
        if (r == doorRow && c == doorColumn) return left == 0;
        if (Math.abs(r - doorRow) + Math.abs(c - doorColumn) > left) return false;
        grid[r][c] = 'X';
        boolean found = dfs(r, c + 1, left - 1) || dfs(r, c - 1, left - 1)
            || dfs(r + 1, c, left - 1) || dfs(r - 1, c, left - 1);
        grid[r][c] = '.';
        return found;
    }

    public static void main(String[] args) {
        if (System.getProperty("ONLINE_JUDGE") == null) return;
        Scanner in = new Scanner(System.in);
        while ((n = in.nextInt()) != 0) {
            m = in.nextInt();
            int t = in.nextInt(), row = 0, column = 0, open = 0;
            grid = new char[n][];
            for (int r = 0; r < n; r++) {
                grid[r] = in.next().toCharArray();
                for (int c = 0; c < m; c++) {
                    if (grid[r][c] == 'S') { row = r; column = c; }
                    if (grid[r][c] == 'D') { doorRow = r; doorColumn = c; }
                    if (grid[r][c] != 'X') open++;
                }
            }
            boolean hasParity = (t + row + column + doorRow + doorColumn) % 2 == 0;
            System.out.println(hasParity && t < open && dfs(row, column, t) ? "YES" : "NO");
        }
    }
}
