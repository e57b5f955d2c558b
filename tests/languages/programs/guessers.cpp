// Solutions that search for a while and then guess: `guessers PRUNES MOVES MAX_CELLS GUESS [ORDER]`.
//
// PRUNES  textbook: parity, distance and free cells. flood: also counts the cells that can still be reached.
//         colours: also drops dead ends, and counts each colour. blocks: textbook, after one count of the colours in
//         each block between cut cells.
// MOVES   fixed, fewest-exits, far-from-door, random, restarts, or from-door (a fixed order, from D to S).
// GUESS   YES, NO, or roomy (YES if T is at least 2 below the block count). With MAX_CELLS = 0 there is no search.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <random>
#include <string>
#include <vector>
using namespace std;

string prunes, moves;
int width, door, order[4] = {0, 1, 2, 3};
long cellsLeft;
vector<char> isFree;
vector<int> seen, reached;
int stamp;
mt19937 randomNumber(1);

int offset(int way) { return way == 0 ? -width : way == 1 ? width : way == 2 ? -1 : 1; }
int toDoor(int cell) { return abs(cell / width - door / width) + abs(cell % width - door % width); }
int exits(int cell) { return isFree[cell - width] + isFree[cell + width] + isFree[cell - 1] + isFree[cell + 1]; }

// Leaves in `reached` the free cells that `from` reaches, and gives them the current stamp.
void flood(int from) {
    seen[from] = ++stamp;
    reached.assign(1, from);
    for (size_t done = 0; done < reached.size(); done++) {
        for (int way = 0; way < 4; way++) {
            int next = reached[done] + offset(way);
            if (isFree[next] && seen[next] != stamp) seen[next] = stamp, reached.push_back(next);
        }
    }
}

void dropIfDeadEnd(int cell, int dog) {
    if (seen[cell] != stamp || cell == door) return;
    int ways = 0;
    for (int way = 0; way < 4; way++) ways += seen[cell + offset(way)] == stamp || cell + offset(way) == dog;
    if (ways > 1) return;
    seen[cell] = 0;
    for (int way = 0; way < 4; way++) dropIfDeadEnd(cell + offset(way), dog);
}

bool hasRoom(int cell, int steps) {
    flood(door);
    bool isJoined = false;
    for (int way = 0; way < 4; way++) isJoined |= seen[cell + offset(way)] == stamp;
    if (!isJoined || (int)reached.size() < steps) return false;
    if (prunes == "flood") return true;
    for (int other : reached) dropIfDeadEnd(other, cell);
    int colours[2] = {0, 0};
    for (int other : reached) colours[(other + cell) % 2] += seen[other] == stamp;
    return colours[0] >= steps / 2 && colours[1] >= (steps + 1) / 2;
}

bool floods, sortsByExits, sortsByDistance, shuffles;

bool escapes(int cell, int steps) {
    if (--cellsLeft < 0 || toDoor(cell) > steps) return false;
    if (cell == door) return steps == 0;
    isFree[cell] = false;
    bool found = false;
    if (!floods || hasRoom(cell, steps)) {
        int nexts[4], count = 0;
        for (int way : order) {
            if (isFree[cell + offset(way)]) nexts[count++] = cell + offset(way);
        }
        if (shuffles) shuffle(nexts, nexts + count, randomNumber);
        auto rank = [](int next) { return sortsByExits ? exits(next) : sortsByDistance ? -toDoor(next) : 0; };
        for (int i = 1; i < count; i++) {
            for (int j = i; j > 0 && rank(nexts[j]) < rank(nexts[j - 1]); j--) swap(nexts[j], nexts[j - 1]);
        }
        for (int i = 0; i < count && !found; i++) found = escapes(nexts[i], steps - 1);
    }
    isFree[cell] = true;
    return found;
}

vector<int> number, unplaced;
int lastNumber, blockExit, longest;

int findBlocks(int cell) {
    int lowest = number[cell] = ++lastNumber;
    for (int way = 0; way < 4; way++) {
        int next = cell + offset(way);
        if (number[next]) lowest = min(lowest, number[next]);
        if (number[next] || !isFree[next]) continue;
        size_t before = unplaced.size();
        unplaced.push_back(next);
        int beyond = findBlocks(next);
        lowest = min(lowest, beyond);
        if (beyond < number[cell]) continue;
        if (number[door] >= number[next]) {
            int colours[2] = {0, 0}, odd = (cell + blockExit) % 2;
            for (size_t i = before; i < unplaced.size(); i++) colours[(unplaced[i] + cell) % 2]++;
            longest += 2 * min(colours[0], colours[1] - odd) + odd;
            blockExit = cell;
        }
        unplaced.resize(before);
    }
    return lowest;
}

bool answer(int start, int steps, long maxCells, const string& guess) {
    if (moves == "from-door") swap(start, door);
    if ((start + door + steps) % 2 || toDoor(start) > steps) return false;
    if (steps >= count(isFree.begin(), isFree.end(), true)) return false;
    number.assign(isFree.size(), 0);
    lastNumber = longest = 0, blockExit = door;
    findBlocks(start);
    if (prunes != "textbook" && prunes != "flood" && steps > longest) return false;
    int tries = moves == "restarts" ? 50 : 1;
    for (int attempt = 0; attempt < tries; attempt++) {
        cellsLeft = maxCells / tries;
        if (escapes(start, steps)) return true;
        if (cellsLeft >= 0) return false;
    }
    return guess == "YES" || (guess == "roomy" && steps + 2 <= longest);
}

int main(int count, char** arguments) {
    prunes = arguments[1], moves = arguments[2];
    floods = prunes == "flood" || prunes == "colours";
    sortsByExits = moves == "fewest-exits", sortsByDistance = moves == "far-from-door";
    shuffles = moves == "random" || moves == "restarts";
    for (int turns = count > 5 ? atoi(arguments[5]) : 0; turns > 0; turns--) next_permutation(order, order + 4);
    int rows, columns, steps;
    while (cin >> rows >> columns >> steps && rows > 0) {
        width = (columns + 1) | 1;
        isFree.assign((rows + 2) * width, false);
        seen.assign(isFree.size(), 0);
        int start = 0;
        for (int cell = 0; cell < rows * columns; cell++) {
            int place = (cell / columns + 1) * width + cell % columns;
            char tile;
            cin >> tile;
            isFree[place] = tile != 'X';
            if (tile == 'S') start = place;
            if (tile == 'D') door = place;
        }
        cout << (answer(start, steps, atol(arguments[3]), arguments[4]) ? "YES" : "NO") << endl;
    }
}
