// Single black tile: its own row of the two, while there is room.
// Otherwise: grow a quadrant from the corner opposite the white tile.
// Wins subtasks: 1, 2
#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;

struct Solver {
    int n = 0, m = 0;
    int inRow[2] = {0, 0};
    int placed[2][2] = {{0, 0}, {0, 0}};

    pair<int, int> single(int low) {
        if (inRow[low] >= m) low ^= 1;
        return {low, inRow[low]++};
    }

    pair<int, int> triple(int low, int right) {
        int k = placed[low][right]++;
        int w = max(1, m / 2);
        int r = k / w, c = k % w;
        if (low) r = n - 1 - r;
        if (right) c = m - 1 - c;
        return {r, c};
    }
} sol;

void init(int N, int M) {
    sol = Solver();
    sol.n = N;
    sol.m = M;
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    auto p = TL + TR + BL + BR == 1 ? sol.single(BL | BR)
                                    : sol.triple(!(TL & TR), !(TL & BL));
    return {p.first * 2, p.second * 2};
}
