// The row strategy, with each slot stored as the number of its top-left cell in a short. The numbers wrap past 32767,
// which takes more than 8192 slots, as on 91 x 91.
// Wins subtasks: 1
#include <deque>
#include "tiling.h"

std::deque<std::deque<short>> rows;
int W;

void init(int N, int M) {
    W = 2 * M;
    rows.resize(N);
    for (int i = 0; i < N; i++)
        for (int j = 0; j < M; j++) rows[i].push_back(2 * i * W + 2 * j);
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    bool top = TL && TR;
    bool left = top ? BL : TL;
    auto &row = top ? rows.front() : rows.back();
    int cell = left ? row.front() : row.back();
    left ? row.pop_front() : row.pop_back();
    if (row.empty()) top ? rows.pop_front() : rows.pop_back();
    return {cell / W, cell % W};
}
