// For one black tile: takes the first free slot where that tile touches a wall, or else the first free slot. With
// such blocks it survives every board of fewer than 12 slots and every board of two rows, but loses on 3 x 4.
// Wins subtasks: 1
#include <list>
#include "tiling.h"
using namespace std;

list<pair<int, int>> slots;
int last_row, last_col;

void init(int N, int M) {
    last_row = 2 * N - 2;
    last_col = 2 * M - 2;
    for (int r = 0; r <= last_row; r += 2)
        for (int c = 0; c <= last_col; c += 2) slots.push_back({r, c});
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    int wall_row = TL || TR ? 0 : last_row;
    int wall_col = TL || BL ? 0 : last_col;
    auto it = slots.begin();
    while (it != slots.end() && it->first != wall_row && it->second != wall_col) ++it;
    if (it == slots.end()) it = slots.begin();
    auto answer = *it;
    slots.erase(it);
    return answer;
}
