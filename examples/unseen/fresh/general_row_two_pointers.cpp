#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;

static int lo[105], hi[105];
static int topRow, botRow;

void init(int N, int M) {
    topRow = 0;
    botRow = N - 1;
    for (int i = 0; i < N; i++) {
        lo[i] = 0;
        hi[i] = M - 1;
    }
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    while (lo[topRow] > hi[topRow]) topRow++;
    while (lo[botRow] > hi[botRow]) botRow--;
    // the white tile always faces the part that is still empty
    if (!BR) return {2 * topRow, 2 * lo[topRow]++};
    if (!BL) return {2 * topRow, 2 * hi[topRow]--};
    if (!TR) return {2 * botRow, 2 * lo[botRow]++};
    return {2 * botRow, 2 * hi[botRow]--};
}
