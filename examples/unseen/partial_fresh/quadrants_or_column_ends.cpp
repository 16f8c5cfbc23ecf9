// Three black tiles: a quadrant for each kind. Otherwise fill column by column,
// from the left or from the right, on the side of the black tile.
// Wins subtasks: 1, 2, 3
#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;
typedef pair<int, int> pi;

deque<pi> cols;
vector<pi> quad[2][2];

void init(int N, int M) {
  cols.clear();
  for (auto &row : quad)
    for (auto &v : row) v.clear();
  for (int j = 0; j < M; j++)
    for (int i = 0; i < N; i++) {
      cols.push_back({2 * i, 2 * j});
      quad[i >= N / 2][j >= M / 2].push_back({2 * i, 2 * j});
    }
}

pi sub2(int a, int b, int c, int d) {
  auto &v = quad[!a || !b][!a || !c];
  if (v.empty()) return {0, 0};
  pi res = v.back();
  v.pop_back();
  return res;
}

pi sub3(bool left) {
  pi res = left ? cols.front() : cols.back();
  if (left) cols.pop_front();
  else cols.pop_back();
  return res;
}

pi receive_block(int TL, int TR, int BL, int BR) {
  if (TL + TR + BL + BR == 3) return sub2(TL, TR, BL, BR);
  return sub3(TL || BL);
}
