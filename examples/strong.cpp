// A search that is fast enough for grids up to 8x8, where right.cpp is too slow. It adds four ideas.
//
// 1. Drop the cells that no path can use. If one cell is the only way into a part of the grid, the dog cannot come back
//    through it. So that part is useless unless D is in it. What is left is a chain of "blocks" from the dog to D.
// 2. Count the chessboard colours in each block. Every step changes the colour, so the colour with fewer cells limits
//    the length of a path through the block. If the blocks allow fewer steps than are left, go back.
// 3. Remember failures. Many paths reach the same cell with the same usable cells and steps left. Search from there once.
// 4. Try the cell with the fewest exits first, because it is the first to be cut off.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <random>
#include <unordered_set>
#include <vector>
using namespace std;

// The grid is one array with walls all around. Its width is odd, so `cell % 2` is the cell's checkerboard colour.
int width, door;
vector<char> isFree;
// A random number for each cell. The sum over a set of cells stands for that set.
vector<uint64_t> code;
unordered_set<uint64_t> tried;

// A block is a part of the grid that no single cell cuts in two. A path to the door can use only the chain of blocks
// that leads there. Tarjan's algorithm finds them, from the door backwards.
struct Chain {
    int longest;    // No path is longer.
    uint64_t code;  // Of all its cells.
    int firstCell;
} chain;
// The order in which the cells were reached. Numbers up to `oldNumbers` are from earlier runs.
vector<long long> number;
long long lastNumber, oldNumbers;

struct Branch {
    long long lowestNumber;
    int colours[2];
    uint64_t code;
};

Branch findBlocks(int cell) {
    Branch branch = {number[cell] = ++lastNumber, {1 - cell % 2, cell % 2}, code[cell]};
    for (int next : {cell - width, cell + width, cell - 1, cell + 1}) {
        if (number[next] > oldNumbers) branch.lowestNumber = min(branch.lowestNumber, number[next]);
        if (number[next] > oldNumbers || !isFree[next]) continue;
        Branch beyond = findBlocks(next);
        if (beyond.lowestNumber < number[cell]) {
            branch.lowestNumber = min(branch.lowestNumber, beyond.lowestNumber);
            for (int colour : {0, 1}) branch.colours[colour] += beyond.colours[colour];
            branch.code += beyond.code;
        } else if (number[door] >= number[next]) {
            // A path changes colour at every step, so the rarer colour limits its length in this block.
            int odd = (cell + chain.firstCell) % 2;
            chain.longest += 2 * min(beyond.colours[cell % 2], beyond.colours[1 - cell % 2] - odd) + odd;
            chain.code += beyond.code;
            chain.firstCell = cell;
        }
    }
    return branch;
}

int exits(int cell) { return isFree[cell - width] + isFree[cell + width] + isFree[cell - 1] + isFree[cell + 1]; }

bool escapes(int cell, int steps);

bool escapesFromFork(int cell, int steps) {
    oldNumbers = lastNumber;
    chain = {0, 0, door};
    findBlocks(cell);
    if (chain.longest < steps) return false;
    // The same cell, steps and blocks give the same answer as before. That was NO, or the search would have ended.
    if (!tried.insert(chain.code + code[cell] * (2 * steps + 1)).second) return false;

    // A cell with few exits is soon cut off, so go there first.
    for (int fewest = 0; fewest < 4; fewest++) {
        for (int next : {cell - width, cell + width, cell - 1, cell + 1}) {
            if (isFree[next] && exits(next) == fewest && escapes(next, steps - 1)) return true;
        }
    }
    return false;
}

// Steps on `cell`, with `steps` still to go. A loop follows each corridor, so that a long one needs no deep recursion.
bool escapes(int cell, int steps) {
    vector<int> path;
    bool found = false;
    while (cell != door && abs(cell / width - door / width) + abs(cell % width - door % width) <= steps) {
        isFree[cell] = false;
        path.push_back(cell);
        if (exits(cell) != 1) {
            found = exits(cell) > 1 && escapesFromFork(cell, steps);
            break;
        }
        cell += isFree[cell - width] ? -width : isFree[cell + width] ? width : isFree[cell - 1] ? -1 : 1;
        steps--;
    }
    for (int used : path) isFree[used] = true;
    return found || (cell == door && steps == 0);
}

int main() {
    ios::sync_with_stdio(false);
    mt19937_64 randomNumber;
    int rows, columns, steps;
    while (cin >> rows >> columns >> steps && rows > 0) {
        width = (columns + 1) | 1;
        isFree.assign((rows + 2) * width, false);
        number.assign(isFree.size(), 0);
        while (code.size() < isFree.size()) code.push_back(randomNumber());
        tried = unordered_set<uint64_t>();
        int start = 0;
        for (int row = 1; row <= rows; row++) {
            for (int cell = row * width; cell < row * width + columns; cell++) {
                char tile;
                cin >> tile;
                isFree[cell] = tile != 'X';
                if (tile == 'S') start = cell;
                if (tile == 'D') door = cell;
            }
        }
        cout << ((start + door) % 2 == steps % 2 && escapes(start, steps) ? "YES\n" : "NO\n");
    }
}
