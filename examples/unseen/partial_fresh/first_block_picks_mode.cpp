// The first block tells the subtask: quadrants if it has three black tiles,
// else three sets of free cells, ordered by the distance from three corners.
// Wins subtasks: 1, 2, 3, 4
#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;
#define rep(i, n) for (int i = 0; i < (n); i++)

int n, m, mode;
int used[4];
set<array<int, 3>> s[3];

array<int, 3> key(int t, int x, int y) {
    if (t == 0) return {x + y, x, y};
    if (t == 1) return {-x - y, x, y};
    return {y - x, x, y};
}

void init(int N, int M) {
    n = N, m = M, mode = -1;
    memset(used, 0, sizeof used);
    rep(t, 3) {
        s[t].clear();
        rep(i, n) rep(j, m) s[t].insert(key(t, i, j));
    }
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    if (mode < 0) mode = (TL + TR + BL + BR == 3 && n == m && n % 2 == 0);
    if (mode) {
        int t = !BR ? 0 : !BL ? 1 : !TR ? 2 : 3;
        int h = n / 2, k = used[t]++;
        return {(t >> 1) * n + k / h * 2, (t & 1) * n + k % h * 2};
    }
    int t = !BR ? 0 : !TL ? 1 : 2;
    auto [d, x, y] = *s[t].begin();
    rep(u, 3) s[u].erase(key(u, x, y));
    return {2 * x, 2 * y};
}
