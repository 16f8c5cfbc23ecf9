// Stores every free slot in four sets with flipped signs; takes the smallest of one and erases it from all.
#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;
using ll = long long;
using pi = pair<int, int>;
#define FOR(i, n) for (int i = 0; i < (n); i++)
#ifdef LOCAL
#define dbg(x) cerr << #x << " = " << (x) << '\n'
#else
#define dbg(x)
#endif

const int sx[4] = {-1, -1, 1, 1};
const int sy[4] = {-1, 1, -1, 1};
set<pi> st[4];

void init(int N, int M) {
    FOR(k, 4) {
        st[k].clear();
        FOR(i, N) FOR(j, M) st[k].emplace(i * sx[k], j * sy[k]);
    }
}

pi receive_block(int TL, int TR, int BL, int BR) {
    int a[4] = {TL, TR, BL, BR};
    int w = -1;
    FOR(k, 4) if (a[k] == 0) w = k;
    assert(w != -1);
    dbg(w);
    int x = st[w].begin()->first * sx[w];
    int y = st[w].begin()->second * sy[w];
    FOR(k, 4) st[k].erase({x * sx[k], y * sy[k]});
    return {2 * x, 2 * y};
}
