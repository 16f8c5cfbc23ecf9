// Free intervals for all rows and columns; find a row whose end is also the proper end of its column.
#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;

int n, m;
vector<int> lef, rig, upp, low;

void init(int N, int M) {
    n = N;
    m = M;
    lef.assign(n, 0);
    rig.assign(n, m - 1);
    upp.assign(m, 0);
    low.assign(m, n - 1);
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    bool goUp, goLeft;
    if (BR == 0) goUp = true, goLeft = true;
    else if (BL == 0) goUp = true, goLeft = false;
    else if (TR == 0) goUp = false, goLeft = true;
    else goUp = false, goLeft = false;

    for (int i = 0; i < n; i++) {
        if (lef[i] > rig[i]) continue;
        int &j = goLeft ? lef[i] : rig[i];
        int &e = goUp ? upp[j] : low[j];
        if (e != i) continue;
        pair<int, int> ret = {i * 2, j * 2};
        e += goUp ? 1 : -1;
        j += goLeft ? 1 : -1;
        return ret;
    }
    exit(1);
}
