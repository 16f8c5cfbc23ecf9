#include <bits/stdc++.h>
using namespace std;
int n, m, cnt[4], lo, hi;
void init(int N, int M) { n = N; m = M; hi = N * M - 1; }
pair<int,int> receive_block(int TL, int TR, int BL, int BR) {
  if (TL + TR + BL + BR == 3 && n == m && n % 2 == 0) {
    int k = !BR ? 0 : !BL ? 1 : !TR ? 2 : 3, h = n / 2, i = cnt[k]++;
    return {2 * (k / 2 * h + i / h), 2 * (k % 2 * h + i % h)};
  }
  if (n == 2) {
    int r = BL + BR > 0;
    if (cnt[r] == m) r ^= 1;
    return {2 * r, 2 * cnt[r]++};
  }
  int k = BR ? hi-- : lo++;
  return {k / m * 2, k % m * 2};
}
