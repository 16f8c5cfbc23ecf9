// Scans column by column in the direction of a white tile, stamping each slot with its turn (1-based).
#include "tiling.h"
#include <cstdio>
#include <cstring>
using namespace std;

const int dx[4] = {-1, -1, 1, 1};
const int dy[4] = {-1, 1, -1, 1};
int n, m, tim;
int when[110][110];

bool inside(int x, int y) { return x >= 1 && x <= n && y >= 1 && y <= m; }

void init(int N, int M) {
    n = N; m = M; tim = 0;
    memset(when, 0, sizeof when);
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    int t[4] = {TL, TR, BL, BR}, k = 0;
    for (int i = 0; i < 4; i++) if (t[i] == 0) k = i;
    int sx = dx[k] > 0 ? 1 : n, sy = dy[k] > 0 ? 1 : m;
    int ax = 0, ay = 0;
    bool ok = false;
    for (int y = sy; !ok && inside(sx, y); y += dy[k])
        for (int x = sx; !ok && inside(x, y); x += dx[k])
            if (when[x][y] == 0) {
                when[x][y] = ++tim;
                ax = x; ay = y;
                ok = true;
            }
    return make_pair((ax - 1) * 2, (ay - 1) * 2);
}
