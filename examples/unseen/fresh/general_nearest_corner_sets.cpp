#include "tiling.h"
#include <set>
#include <tuple>
#include <utility>

namespace {
// Free slots, ordered along the two diagonal directions.
std::set<std::tuple<int, int, int>> bySum, byDiff;
}

void init(int N, int M) {
  bySum.clear();
  byDiff.clear();
  for (int r = 0; r < N; ++r) {
    for (int c = 0; c < M; ++c) {
      bySum.emplace(r + c, r, c);
      byDiff.emplace(r - c, r, c);
    }
  }
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
  // Take the free slot closest to the board corner opposite a white tile.
  std::tuple<int, int, int> best;
  if (TL == 0) best = *bySum.rbegin();
  else if (TR == 0) best = *byDiff.rbegin();
  else if (BL == 0) best = *byDiff.begin();
  else best = *bySum.begin();

  auto [key, r, c] = best;
  bySum.erase({r + c, r, c});
  byDiff.erase({r - c, r, c});
  return {r * 2, c * 2};
}
