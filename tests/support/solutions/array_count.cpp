// Writes four orders of the slots into arrays, with one counter.
#include "tiling.h"
int n, m, X[4][10005], Y[4][10005], p[4]; bool used[105][105];
void init(int N, int M) {
  n = N, m = M; int k = 0;
  for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) {
    X[3][k] = i, Y[3][k] = j; X[2][k] = i, Y[2][k] = m - 1 - j;
    X[1][k] = n - 1 - i, Y[1][k] = j; X[0][k] = n - 1 - i, Y[0][k] = m - 1 - j; k++;
  }
}
std::pair<int,int> receive_block(int TL, int TR, int BL, int BR) {
  int k = !TL ? 0 : !TR ? 1 : !BL ? 2 : 3;
  while (used[X[k][p[k]]][Y[k][p[k]]]) p[k]++;
  int x = X[k][p[k]], y = Y[k][p[k]]; used[x][y] = true;
  return {2 * x, 2 * y};
}
