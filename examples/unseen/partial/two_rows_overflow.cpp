// N = 2: black on top goes to the upper row, black below to the lower row; a full row spills into the other.
// Wins subtasks: 1
#include "tiling.h"
#include <utility>

int m, cnt[2];

void init(int N, int M) {
    m = M;
    cnt[0] = cnt[1] = 0;
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    int r = (TL || TR) ? 0 : 1;
    if (cnt[r] == m) r ^= 1;
    int c = cnt[r]++;
    return {2 * r, 2 * c};
}
