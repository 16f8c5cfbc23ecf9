#include <bits/stdc++.h>
using namespace std;
int m, cnt[2], calls;
void init(int N, int M) { m = M; }
pair<int,int> receive_block(int TL, int TR, int BL, int BR) {
  calls++;
  int r = BL + BR;
  if (cnt[r] == m) r ^= 1;
  return {2 * r, 2 * cnt[r]++};
}
