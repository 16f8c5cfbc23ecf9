// Keeps each row's free slots in a linked list, and takes one end of the first or last row. It has no fault.
// Wins subtasks: 1 2 3 4 5
#include "tiling.h"

#include <list>

std::list<std::list<std::pair<int, int>>> rows;

void init(int N, int M) {
    for (int i = 0; i < N; i++) {
        rows.emplace_back();
        for (int j = 0; j < M; j++) rows.back().emplace_back(2 * i, 2 * j);
    }
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    bool top = !BL || !BR, left = top ? !BR : !TR;
    auto row = top ? rows.begin() : --rows.end();
    auto slot = left ? row->begin() : --row->end();
    auto move = *slot;
    row->erase(slot);
    if (row->empty()) rows.erase(row);
    return move;
}
