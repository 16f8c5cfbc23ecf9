#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;

int up, dn;
int l[105], r[105];

void init(int N, int M) {
    up = 0;
    dn = N - 1;
    for (int i = 0; i < N; i++) {
        l[i] = 0;
        r[i] = M - 1;
    }
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    int x, y;
    if (!BR) {
        x = up;
        y = l[x]++;
    } else if (!BL) {
        x = up;
        y = r[x]--;
    } else if (!TR) {
        x = dn;
        y = l[x]++;
    } else {
        x = dn;
        y = r[x]--;
    }
    if (l[x] > r[x]) {
        if (x == up) up++;
        else dn--;
    }
    return {2 * x, 2 * y};
}
