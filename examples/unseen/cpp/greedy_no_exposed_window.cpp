// Tries both ends of every unfinished row and plays the first slot that leaves no window with only black tiles so far.
#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;

static int n, m;
static int g[202][202];  // 0 empty, 1 black, 2 white
static vector<int> lo, hi;

static void paint(int x, int y, int a, int b, int c, int d) {
    g[x][y] = a, g[x][y + 1] = b, g[x + 1][y] = c, g[x + 1][y + 1] = d;
}

static bool safe(int x, int y) {
    for (int i = max(0, x - 1); i <= min(2 * n - 2, x + 1); i++) {
        for (int j = max(0, y - 1); j <= min(2 * m - 2, y + 1); j++) {
            if ((g[i][j] | g[i + 1][j] | g[i][j + 1] | g[i + 1][j + 1]) == 1) return false;
        }
    }
    return true;
}

void init(int N, int M) {
    n = N, m = M;
    lo = vector<int>(n, 0);
    hi = vector<int>(n, m - 1);
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    for (int i = 0; i < n; i++) {
        if (lo[i] > hi[i]) continue;
        for (int j : {lo[i], hi[i]}) {
            paint(2 * i, 2 * j, 2 - TL, 2 - TR, 2 - BL, 2 - BR);
            if (safe(2 * i, 2 * j)) {
                if (j == lo[i]) lo[i]++;
                else hi[i]--;
                return {2 * i, 2 * j};
            }
            paint(2 * i, 2 * j, 0, 0, 0, 0);
        }
    }
    assert(false);
    return {0, 0};
}
