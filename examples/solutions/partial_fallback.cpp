// Obeys the corner rule, but searches only within four slots of the two walls behind the block. Its careless
// fallback, thought unreachable, can be reached when both sides are at least 5, and loses on 5 x 6.
// Wins subtasks: 1
#include <bits/stdc++.h>
#include "tiling.h"
using namespace std;

const int DEPTH = 4;
int n, m;
bitset<100> vis[100];

void init(int N, int M) { n = N, m = M; }

pair<int, int> put(int r, int c) {
    vis[r][c] = 1;
    return {2 * r, 2 * c};
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    bool from_bottom = BL && BR;
    bool from_right = from_bottom ? TR : BR;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m && min(i, j) < DEPTH; j++) {
            int r = from_bottom ? n - 1 - i : i;
            int c = from_right ? m - 1 - j : j;
            if (!vis[r][c]) return put(r, c);
        }
    // should never happen
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++)
            if (!vis[r][c]) return put(r, c);
    return {-1, -1};
}
