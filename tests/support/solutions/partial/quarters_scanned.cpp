#include <bits/stdc++.h>
using namespace std;
int n, m; bool used[105][105];
void init(int N, int M) { n = N; m = M; }
pair<int,int> receive_block(int TL, int TR, int BL, int BR) {
  int r0 = (!TL || !TR) ? n / 2 : 0, c0 = (!TL || !BL) ? m / 2 : 0;
  for (int i = r0; i < r0 + n / 2; i++) for (int j = c0; j < c0 + m / 2; j++) if (!used[i][j]) { used[i][j] = 1; return {2*i, 2*j}; }
  return {-1, -1};
}
