// Pushes a block towards the corner of the board that its first black tile points at. With a second black tile, the
// tile that faces the centre can be black too.
// Wins subtasks: 1 3
#include "tiling.h"
#include <algorithm>
#include <array>

int rows, cols;
std::array<std::array<bool, 100>, 100> busy;
std::array<int, 4> cursor;

void init(int N, int M) {
    rows = N;
    cols = M;
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    std::array<int, 4> t{TL, TR, BL, BR};
    int corner = std::max_element(t.begin(), t.end()) - t.begin();
    while (true) {
        int k = cursor[corner]++;
        int r = k / cols, c = k % cols;
        if (corner & 2) r = rows - 1 - r;
        if (corner & 1) c = cols - 1 - c;
        if (busy[r][c]) continue;
        busy[r][c] = true;
        return {r * 2, c * 2};
    }
}
