// Four row-major counters, each mirrored to start at its own corner, skip over used slots.
#include "tiling.h"
static int n, m, p[4];
static bool u[100][100];
void init(int N, int M) { n = N; m = M; }
std::pair<int, int> receive_block(int a, int b, int c, int d) {
    int t = !d ? 0 : !c ? 1 : !b ? 2 : 3;
    for (;;) {
        int x = p[t] / m, y = p[t] % m;
        p[t]++;
        if (t & 2) x = n - 1 - x;
        if (t & 1) y = m - 1 - y;
        if (!u[x][y]) {
            u[x][y] = true;
            return {x << 1, y << 1};
        }
    }
}
