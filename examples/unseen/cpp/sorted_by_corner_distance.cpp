// Sorts the slots by Manhattan distance from each corner, and walks each list with a pointer.
#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;

#define ll long long
#define pii pair<int, int>
#define fi first
#define se second
#define pb push_back
#define all(x) (x).begin(), (x).end()

const int MAXN = 105;
vector<pii> ord[4];
int ptr[4];
bool used[MAXN][MAXN];

void init(int N, int M) {
    pii corner[4] = {{N - 1, M - 1}, {N - 1, 0}, {0, M - 1}, {0, 0}};
    for (int k = 0; k < 4; k++) {
        for (int i = 0; i < N; i++)
            for (int j = 0; j < M; j++) ord[k].pb({i, j});
        pii c = corner[k];
        sort(all(ord[k]), [&](pii a, pii b) {
            return abs(a.fi - c.fi) + abs(a.se - c.se) < abs(b.fi - c.fi) + abs(b.se - c.se);
        });
    }
}

pii receive_block(int TL, int TR, int BL, int BR) {
    int k;
    if (TL == 0) k = 0;
    else if (TR == 0) k = 1;
    else if (BL == 0) k = 2;
    else k = 3;
    while (used[ord[k][ptr[k]].fi][ord[k][ptr[k]].se]) ptr[k]++;
    auto [x, y] = ord[k][ptr[k]];
    used[x][y] = true;
    return {2 * x, 2 * y};
}
