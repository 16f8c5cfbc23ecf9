// Fills rows from the top and the bottom, each row from both ends, so a white tile always faces inwards.
#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;

int n, m;
int l[105], r[105];
int up, dn;

void init(int N, int M) {
    n = N;
    m = M;
    up = 0;
    dn = n - 1;
    for (int i = 0; i < n; i++) {
        l[i] = 0;
        r[i] = m - 1;
    }
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    while (l[up] > r[up]) up++;
    while (l[dn] > r[dn]) dn--;
    if (BR == 0) {
        return {2 * up, 2 * l[up]++};
    } else if (BL == 0) {
        return {2 * up, 2 * r[up]--};
    } else if (TR == 0) {
        return {2 * dn, 2 * l[dn]++};
    } else {
        return {2 * dn, 2 * r[dn]--};
    }
}
