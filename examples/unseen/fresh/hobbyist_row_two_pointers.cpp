#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;

int lo[105], hi[105];
int up, dn;

void init(int N, int M) {
    up = 0;
    dn = N - 1;
    for (int i = 0; i < N; i++) {
        lo[i] = 0;
        hi[i] = M - 1;
    }
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    while (lo[up] > hi[up]) up++;
    while (lo[dn] > hi[dn]) dn--;
    // white tile always faces the inside
    if (!BR) return {2 * up, 2 * lo[up]++};
    if (!BL) return {2 * up, 2 * hi[up]--};
    if (!TR) return {2 * dn, 2 * lo[dn]++};
    return {2 * dn, 2 * hi[dn]--};
}
