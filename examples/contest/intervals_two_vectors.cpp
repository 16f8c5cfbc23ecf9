// Each row keeps its free interval. White at the bottom: top row, else bottom row; white on the right: left end.
#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;
using vi = vector<int>;

vi L, R;
int top, bot;

void init(int N, int M) {
  L.assign(N, 0);
  R.assign(N, M - 1);
  top = 0;
  bot = N - 1;
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
  int r = -1, c = -1;
  if (TL == 0) {
    r = bot;
    c = R[r]--;
  } else if (TR == 0) {
    r = bot;
    c = L[r]++;
  } else if (BL == 0) {
    r = top;
    c = R[r]--;
  } else if (BR == 0) {
    r = top;
    c = L[r]++;
  } else {
    assert(false);
  }
  if (L[r] > R[r]) {
    if (r == top) top++;
    else bot--;
  }
  return make_pair(r * 2, c * 2);
}
