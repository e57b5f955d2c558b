// The textbook search without one of its prunes, to check that what `audit` calls caught is late as a real program.
//
//     slow_search NAME ORDER < tests.in
//
// NAME is that of a slow solution, or `no-prune`. ORDER, from 0 to 23, picks the order of the four directions.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

constexpr int longest_side = 30;
constexpr int down[] = {-1, 1, 0, 0};
constexpr int across[] = {0, 0, -1, 1};

bool tests_parity, tests_distance, counts_cells, exits_early;
int order[] = {0, 1, 2, 3};

// The grid has a border of wall, so no move needs a bounds test.
bool is_free[longest_side + 2][longest_side + 2];
int door_y, door_x;
bool found;

int to_door(int y, int x) { return std::abs(y - door_y) + std::abs(x - door_x); }

void search(int y, int x, int seconds) {
    if (y == door_y && x == door_x) {
        found |= seconds == 0;
        return;
    }
    if (tests_distance ? to_door(y, x) > seconds : seconds == 0) return;
    is_free[y][x] = false;
    for (int way : order) {
        if (is_free[y + down[way]][x + across[way]]) search(y + down[way], x + across[way], seconds - 1);
        if (found && exits_early) break;
    }
    is_free[y][x] = true;
}

}  // namespace

int main(int count, char** arguments) {
    if (count != 3) return 2;
    const std::string name = arguments[1];
    tests_distance = name != "no-prune";
    tests_parity = tests_distance && name != "no-parity-prune";
    counts_cells = tests_distance && name != "no-count-prune";
    exits_early = name != "no-early-exit";
    for (int turn = std::atoi(arguments[2]); turn > 0; turn--) std::next_permutation(order, order + 4);

    for (int n, m, t; std::scanf("%d %d %d", &n, &m, &t) == 3 && n > 0;) {
        if (n > longest_side || m > longest_side) return 2;
        for (auto& row : is_free) std::fill(std::begin(row), std::end(row), false);
        int start_y = 0, start_x = 0, cells = 0;
        for (int y = 1; y <= n; y++) {
            for (int x = 1; x <= m; x++) {
                char tile;
                if (std::scanf(" %c", &tile) != 1) return 2;
                is_free[y][x] = tile != 'X';
                cells += is_free[y][x];
                if (tile == 'S') start_y = y, start_x = x;
                if (tile == 'D') door_y = y, door_x = x;
            }
        }
        const bool is_parity_wrong = (t + to_door(start_y, start_x)) % 2 != 0;
        found = false;
        if (!(tests_parity && is_parity_wrong) && !(counts_cells && t >= cells)) search(start_y, start_x, t);
        std::puts(found ? "YES" : "NO");
    }
}
