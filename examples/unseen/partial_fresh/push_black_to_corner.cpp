// Take the first black tile of the block and scan for a free cell from that corner of the board.
// Wins subtasks: 1, 3
#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;

const int MAXN = 105;
bool taken[MAXN][MAXN];
int filled[MAXN];
int H, W;

void init(int N, int M) {
    H = N;
    W = M;
    memset(taken, 0, sizeof(taken));
    memset(filled, 0, sizeof(filled));
}

pair<int, int> scan(bool fromBottom, bool fromRight) {
    for (int a = 0; a < H; a++) {
        int i = fromBottom ? H - 1 - a : a;
        if (filled[i] == W) continue;
        for (int b = 0; b < W; b++) {
            int j = fromRight ? W - 1 - b : b;
            if (!taken[i][j]) {
                taken[i][j] = true;
                filled[i]++;
                return make_pair(i * 2, j * 2);
            }
        }
    }
    return make_pair(-1, -1);
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    if (TL) return scan(false, false);
    if (TR) return scan(false, true);
    if (BL) return scan(true, false);
    return scan(true, true);
}
