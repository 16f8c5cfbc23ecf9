// Keeps the free slots in a sorted set and takes one end of its first or last row. It has no fault.
// Wins subtasks: 1 2 3 4 5
#include "tiling.h"

#include <climits>
#include <iterator>
#include <set>

namespace {
std::set<std::pair<int, int>> free_slots;
}

void init(int N, int M) {
    for (int i = 0; i < N; ++i)
        for (int j = 0; j < M; ++j) free_slots.emplace(2 * i, 2 * j);
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    auto it = free_slots.begin();
    if (TL == 0)
        it = std::prev(free_slots.end());
    else if (TR == 0)
        it = free_slots.lower_bound({free_slots.rbegin()->first, 0});
    else if (BL == 0)
        it = std::prev(free_slots.upper_bound({it->first, INT_MAX}));
    auto slot = *it;
    free_slots.erase(it);
    return slot;
}
