#include <bits/stdc++.h>
using namespace std;
int n, m, g[205][205]; // -1 empty
void init(int N, int M) { n = N; m = M; memset(g, -1, sizeof g); }
bool ok(int r, int c, int t[2][2]) {
  for (int y = r - 1; y <= r + 1; y++) for (int x = c - 1; x <= c + 1; x++) {
    if (y < 0 || x < 0 || y + 1 >= 2 * n || x + 1 >= 2 * m) continue;
    bool white = false;
    for (int i = y; i < y + 2; i++) for (int j = x; j < x + 2; j++) {
      int v = (i >= r && i < r + 2 && j >= c && j < c + 2) ? t[i - r][j - c] : g[i][j];
      if (v == 0) white = true;
    }
    if (!white) return false;
  }
  return true;
}
pair<int,int> receive_block(int TL, int TR, int BL, int BR) {
  int t[2][2] = {{TL, TR}, {BL, BR}};
  for (int r = 0; r < 2 * n; r += 2) for (int c = 0; c < 2 * m; c += 2)
    if (g[r][c] == -1 && ok(r, c, t)) {
      for (int i = 0; i < 2; i++) for (int j = 0; j < 2; j++) g[r + i][c + j] = t[i][j];
      return {r, c};
    }
  return {-1, -1};
}
