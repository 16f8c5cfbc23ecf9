#include "tiling.h"

#include <iterator>
#include <set>
#include <utility>

// Free slots, ordered by (column, row). Only the outermost unfinished columns
// are ever touched, so every white tile we rely on faces the free area.
static std::set<std::pair<int, int>> slots;

void init(int N, int M) {
  slots.clear();
  for (int c = 0; c < M; ++c) {
    for (int r = 0; r < N; ++r) {
      slots.emplace(c, r);
    }
  }
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
  const bool go_left = (TR == 0 || BR == 0);
  const bool go_top = go_left ? (BR == 0) : (BL == 0);

  const int col = go_left ? slots.begin()->first : slots.rbegin()->first;
  auto it = go_top ? slots.lower_bound({col, 0})
                   : std::prev(slots.lower_bound({col + 1, 0}));
  const int row = it->second;
  slots.erase(it);
  return {2 * row, 2 * col};
}
