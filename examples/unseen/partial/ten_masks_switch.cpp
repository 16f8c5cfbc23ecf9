// Case analysis of the ten blocks with at most two black tiles: each picks the top or bottom open row and one end of it.
// Wins subtasks: 1, 3, 4
#include "tiling.h"
#include <vector>

namespace {
int top, bottom;
std::vector<int> L, R;

std::pair<int, int> put(bool up, bool left) {
    while (L[top] > R[top]) ++top;
    while (L[bottom] > R[bottom]) --bottom;
    int r = up ? top : bottom;
    int c = left ? L[r]++ : R[r]--;
    return {2 * r, 2 * c};
}
}

void init(int N, int M) {
    top = 0;
    bottom = N - 1;
    L.assign(N, 0);
    R.assign(N, M - 1);
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    switch (TL * 8 + TR * 4 + BL * 2 + BR) {
        case 0b0100:
        case 0b0101:
        case 0b1001:
            return put(true, false);
        case 0b0010:
        case 0b0011:
            return put(false, true);
        case 0b0001:
            return put(false, false);
        default:  // 1000, 1100, 1010, 0110
            return put(true, true);
    }
}
