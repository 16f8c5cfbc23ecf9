// Three black tiles go to fixed quadrants; lighter blocks are pushed to the side where their black tiles are.
// Wins subtasks: 1, 2, 3, 4
#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;

int n, m;
set<int> rows, fr[105];
int seen[4];

void init(int N, int M) {
    n = N, m = M;
    rows.clear();
    fill(seen, seen + 4, 0);
    for (int i = 0; i < n; i++) {
        rows.insert(i);
        fr[i].clear();
        for (int j = 0; j < m; j++) fr[i].insert(j);
    }
}

pair<int, int> sub2(int k) {
    int h = (n + 1) / 2, t = seen[k]++;
    return {2 * (k / 2 * h + t / h), 2 * (k % 2 * h + t % h)};
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    if (TL + TR + BL + BR == 3) return sub2(!BR ? 0 : !BL ? 1 : !TR ? 2 : 3);
    bool up = TL + TR >= BL + BR, lf = TL + BL >= TR + BR;
    if (TL && BR) lf = false;  // diagonal: keep a white tile towards the middle
    int r = up ? *rows.begin() : *rows.rbegin();
    int c = lf ? *fr[r].begin() : *fr[r].rbegin();
    fr[r].erase(c);
    if (fr[r].empty()) rows.erase(r);
    return {2 * r, 2 * c};
}
