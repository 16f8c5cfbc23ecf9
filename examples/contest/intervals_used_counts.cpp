// used[r] counts the blocks at the left and right end of row r. Walk in from the top or bottom to a row with room.
#include "tiling.h"
#include <array>
#include <tuple>
#include <vector>

namespace sol {

int rows, cols;
std::vector<std::array<int, 2>> used;

// first row to look at, direction, side
std::tuple<int, int, int> plan(const std::array<int, 4>& tiles) {
    if (tiles[3] == 0) return {0, +1, 0};
    if (tiles[0] == 0) return {rows - 1, -1, 1};
    if (tiles[2] == 0) return {0, +1, 1};
    return {rows - 1, -1, 0};
}

std::pair<int, int> place(const std::array<int, 4>& tiles) {
    auto [row, step, side] = plan(tiles);
    while (used[row][0] + used[row][1] == cols) {
        row += step;
    }
    const int depth = used[row][side]++;
    return {row, side == 0 ? depth : cols - 1 - depth};
}

}  // namespace sol

void init(int N, int M) {
    sol::rows = N;
    sol::cols = M;
    sol::used.clear();
    sol::used.resize(N, {0, 0});
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    int r, c;
    std::tie(r, c) = sol::place({TL, TR, BL, BR});
    return {2 * r, 2 * c};
}
