/*
 * Choose a white tile of the block and send the block as close as possible
 * (Manhattan distance) to the OPPOSITE corner of the board.
 *
 * Proof: take any 2x2 window touching several slots, and the first of those
 * slots to be filled. The others were free, so they are farther from the chosen
 * corner, which means that the white tile lies inside the window.
 */
#include <bits/stdc++.h>
#include "tiling.h"
using namespace std;

namespace {
vector<pair<int, int>> order[4];
size_t pos[4];
bool taken[100][100];
}

void init(int N, int M) {
    memset(taken, 0, sizeof taken);
    for (int k = 0; k < 4; k++) {
        int cr = (k & 2) ? 0 : N - 1;
        int cc = (k & 1) ? 0 : M - 1;
        auto dist = [&](pair<int, int> p) {
            return abs(p.first - cr) + abs(p.second - cc);
        };
        order[k].clear();
        pos[k] = 0;
        for (int i = 0; i < N; i++)
            for (int j = 0; j < M; j++) order[k].emplace_back(i, j);
        stable_sort(order[k].begin(), order[k].end(),
                    [&](auto a, auto b) { return dist(a) < dist(b); });
    }
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    int k = !TL ? 0 : !TR ? 1 : !BL ? 2 : 3;
    while (true) {
        auto [r, c] = order[k][pos[k]++];
        if (!taken[r][c]) {
            taken[r][c] = true;
            return {2 * r, 2 * c};
        }
    }
}
