#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;

int l[105], r[105], up, dn;

void init(int N, int M) {
    up = 0, dn = N - 1;
    for (int i = 0; i < N; i++) l[i] = 0, r[i] = M - 1;
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    while (l[up] > r[up]) up++;
    while (l[dn] > r[dn]) dn--;
    if (!BR) return {2 * up, 2 * l[up]++};
    if (!BL) return {2 * up, 2 * r[up]--};
    if (!TR) return {2 * dn, 2 * l[dn]++};
    return {2 * dn, 2 * r[dn]--};
}
