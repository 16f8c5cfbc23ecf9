// Keeps the free slots as a deque of rows, each a deque, and pops from the ends away from the white tile.
#include "tiling.h"

#include <deque>
#include <utility>

namespace {
std::deque<std::deque<std::pair<int, int>>> rows;
}

void init(int N, int M) {
  rows.assign(N, {});
  for (int i = 0; i < N; ++i) {
    for (int j = 0; j < M; ++j) {
      rows[i].emplace_back(2 * i, 2 * j);
    }
  }
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
  const bool top = !BL || !BR;
  const bool left = top ? !BR : !TR;
  auto& row = top ? rows.front() : rows.back();
  const auto res = left ? row.front() : row.back();
  if (left) {
    row.pop_front();
  } else {
    row.pop_back();
  }
  if (row.empty()) {
    if (top) {
      rows.pop_front();
    } else {
      rows.pop_back();
    }
  }
  return res;
}
