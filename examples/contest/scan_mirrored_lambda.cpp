// One column-major scan for all four cases, seen through mirrors that put a white tile at the bottom right.
#include "tiling.h"

#include <bits/stdc++.h>

#define rep(i, n) for (int i = 0; i < (n); ++i)

using namespace std;

namespace {
int n, m;
vector<vector<bool>> taken;
}

void init(int N, int M) {
  tie(n, m) = pair(N, M);
  taken.assign(n, vector<bool>(m, false));
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
  auto same = [](int x, int) { return x; };
  auto flip = [](int x, int len) { return len - 1 - x; };
  auto go = [&](auto fr, auto fc) -> pair<int, int> {
    rep(j, m) rep(i, n) {
      int r = fr(i, n), c = fc(j, m);
      if (taken[r][c]) continue;
      taken[r][c] = true;
      return {r * 2, c * 2};
    }
    exit(0);
  };
  if (!TL) return go(flip, flip);
  if (!TR) return go(flip, same);
  if (!BL) return go(same, flip);
  return go(same, same);
}
