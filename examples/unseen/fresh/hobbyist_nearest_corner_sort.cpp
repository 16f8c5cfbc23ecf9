#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

#include "tiling.h"

namespace {

struct Slot {
  int row, col;
};

// For each corner of the board: all slots, with the closest at the back.
std::vector<Slot> candidates[4];
std::vector<std::vector<bool>> taken;

}  // namespace

void init(int N, int M) {
  taken.assign(N, std::vector<bool>(M, false));
  const Slot corners[4] = {{0, 0}, {0, M - 1}, {N - 1, 0}, {N - 1, M - 1}};
  for (int k = 0; k < 4; ++k) {
    auto& list = candidates[k];
    list.clear();
    for (int r = 0; r < N; ++r) {
      for (int c = 0; c < M; ++c) list.push_back({r, c});
    }
    auto dist = [&](const Slot& s) {
      return std::abs(s.row - corners[k].row) + std::abs(s.col - corners[k].col);
    };
    std::sort(list.begin(), list.end(),
              [&](const Slot& a, const Slot& b) { return dist(a) > dist(b); });
  }
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
  // Push the block into the corner opposite one of its white tiles.
  const int opposite[4] = {BR, BL, TR, TL};
  auto& list = candidates[std::find(opposite, opposite + 4, 0) - opposite];
  while (taken[list.back().row][list.back().col]) list.pop_back();
  const Slot s = list.back();
  taken[s.row][s.col] = true;
  return {s.row * 2, s.col * 2};
}
