// The row strategy on oversized global arrays: a white bottom tile picks the top unfinished row, and a white right
// tile picks that row's leftmost free slot. It has no fault.
// Wins subtasks: 1 2 3 4 5
#include "tiling.h"

const int MAXN = 1005;
int used[MAXN][MAXN];
long long cnt[MAXN * MAXN];
int n, m;

void init(int N, int M) {
    n = N;
    m = M;
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    bool top = !BL || !BR;
    bool left = top ? !BR : !TR;
    int r = top ? 1 : n;
    while (cnt[r] == m) r += top ? 1 : -1;
    int c = left ? 1 : m;
    while (used[r][c]) c += left ? 1 : -1;
    used[r][c] = 1;
    cnt[r]++;
    return std::make_pair(2 * r - 2, 2 * c - 2);
}
