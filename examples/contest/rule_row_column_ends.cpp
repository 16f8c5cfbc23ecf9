// Rows and columns keep their free intervals; take a slot that is the proper end of both its row and its column.
#include <bits/stdc++.h>
#include "tiling.h"
using namespace std;
using ll = long long;
#define all(v) begin(v), end(v)
template <typename T> void ckmax(T &a, const T &b) { a = max(a, b); }

namespace sol {
int n, m;
vector<int> lef, rig, top, bot;
}
using namespace sol;

void init(int N, int M) {
  n = N, m = M;
  lef.assign(n, 0), rig.assign(n, m - 1);
  top.assign(m, 0), bot.assign(m, n - 1);
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
  bool up = !BL || !BR;
  bool lf = up ? !BR : !TR;
  for (int i = 0; i < n; i++) {
    if (lef[i] > rig[i]) continue;
    int j = lf ? lef[i] : rig[i];
    if ((up ? top[j] : bot[j]) != i) continue;
    if (lf) lef[i]++;
    else rig[i]--;
    if (up) top[j]++;
    else bot[j]--;
    return {2 * i, 2 * j};
  }
  exit(1);
}
