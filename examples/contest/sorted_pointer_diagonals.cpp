// Sort the slots by diagonal from each corner; a pointer in each list skips the used ones.
#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;
#define pii pair<int, int>
#define fi first
#define se second
#define pb push_back
#define all(x) (x).begin(), (x).end()

vector<pii> ord[4];
int pos[4];
bool used[105][105];

void init(int N, int M) {
    for (int t = 0; t < 4; t++) {
        ord[t].clear(), pos[t] = 0;
        for (int i = 0; i < N; i++) for (int j = 0; j < M; j++) ord[t].pb({i, j});
    }
    memset(used, 0, sizeof(used));
    sort(all(ord[0]), [](pii a, pii b) { return a.fi + a.se > b.fi + b.se; });
    sort(all(ord[1]), [](pii a, pii b) { return a.fi - a.se > b.fi - b.se; });
    sort(all(ord[2]), [](pii a, pii b) { return a.fi - a.se < b.fi - b.se; });
    sort(all(ord[3]), [](pii a, pii b) { return a.fi + a.se < b.fi + b.se; });
}

pii receive_block(int TL, int TR, int BL, int BR) {
    int t = !TL ? 0 : !TR ? 1 : !BL ? 2 : 3;
    int &p = pos[t];
    while (used[ord[t][p].fi][ord[t][p].se]) p++;
    auto [x, y] = ord[t][p];
    used[x][y] = 1;
    return {2 * x, 2 * y};
}
