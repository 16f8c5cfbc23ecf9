// Four static cursors count steps from their own corner; they are mirrored to look at the grid.
#include <bits/stdc++.h>
#include "tiling.h"
using namespace std;
using i64 = long long;
constexpr int MX = 128;
mt19937 rng(chrono::steady_clock::now().time_since_epoch().count());

static int n, m, turn;
static bool b[MX][MX];

void init(int N, int M) {
    n = N, m = M, turn = 0;
    for (int i = 0; i < n; i++) fill(b[i], b[i] + m, false);
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    static int p[4], q[4];
    if (turn++ == 0) {
        for (int i = 0; i < 4; i++) p[i] = q[i] = 0;
    }
    int t = BR ? BL ? TR ? 3 : 2 : 1 : 0;
    int x, y;
    do {
        x = t & 2 ? n - 1 - p[t] : p[t];
        y = t & 1 ? m - 1 - q[t] : q[t];
        if (++q[t] == m) q[t] = 0, ++p[t];
    } while (b[x][y]);
    b[x][y] = true;
    return {2 * x, 2 * y};
}
