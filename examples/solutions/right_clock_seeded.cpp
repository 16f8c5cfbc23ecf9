// The row strategy, turned to work on columns. It has no fault: the clock-seeded generator comes from the author's
// template and is never used.
// Wins subtasks: 1 2 3 4 5
#include <bits/stdc++.h>
#include "tiling.h"
using namespace std;
using pii = pair<int, int>;
#define rep(i, n) for (int i = 0; i < (n); i++)

mt19937 rng(chrono::steady_clock::now().time_since_epoch().count());

int L, R, up[105], dn[105];

void init(int N, int M) {
    L = 0, R = M - 1;
    rep(j, M) up[j] = 0, dn[j] = N - 1;
}

pii receive_block(int TL, int TR, int BL, int BR) {
    while (up[L] > dn[L]) L++;
    while (up[R] > dn[R]) R--;
    if (!BR) return {2 * up[L]++, 2 * L};
    if (!TR) return {2 * dn[L]--, 2 * L};
    if (!BL) return {2 * up[R]++, 2 * R};
    return {2 * dn[R]--, 2 * R};
}
