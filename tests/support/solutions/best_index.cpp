// Keeps only the best row so far, and works its score out again.
#include "tiling.h"
int n, m, lo[100], hi[100];
void init(int N, int M) { n = N, m = M; for (int i = 0; i < n; i++) hi[i] = m - 1; }
std::pair<int,int> receive_block(int TL, int TR, int BL, int BR) {
  int k = !TL ? 0 : !TR ? 1 : !BL ? 2 : 3, b = -1;
  auto f = [&](int i) { return (k & 2 ? i : -i) + (k & 1 ? lo[i] : -hi[i]); };
  for (int i = 0; i < n; i++) if (lo[i] <= hi[i] && (b < 0 || f(i) < f(b))) b = i;
  return {2 * b, 2 * (k & 1 ? lo[b]++ : hi[b]--)};
}
