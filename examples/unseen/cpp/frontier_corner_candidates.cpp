// For each direction, queues the free slots whose two neighbours behind are filled or off the board.
#include "tiling.h"
#include <array>
#include <queue>
#include <vector>
using namespace std;

namespace {

// direction that the white tile points in
constexpr int DR[4] = {-1, -1, 1, 1};
constexpr int DC[4] = {-1, 1, -1, 1};

int R, C;
vector<vector<char>> filled;
array<queue<pair<int, int>>, 4> cand;

bool blocked(int r, int c) {
    return r < 0 || r >= R || c < 0 || c >= C || filled[r][c];
}

void consider(int r, int c) {
    if (blocked(r, c)) return;
    for (int d = 0; d < 4; d++) {
        if (blocked(r - DR[d], c) && blocked(r, c - DC[d])) cand[d].emplace(r, c);
    }
}

}  // namespace

void init(int N, int M) {
    R = N, C = M;
    filled.assign(R, vector<char>(C, 0));
    cand = {};
    for (int r = 0; r < R; r++)
        for (int c = 0; c < C; c++) consider(r, c);
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    array<int, 4> tile{TL, TR, BL, BR};
    int d = 0;
    while (tile[d]) d++;

    int r, c;
    do {
        r = cand[d].front().first;
        c = cand[d].front().second;
        cand[d].pop();
    } while (filled[r][c]);

    filled[r][c] = 1;
    consider(r - 1, c);
    consider(r + 1, c);
    consider(r, c - 1);
    consider(r, c + 1);
    return {2 * r, 2 * c};
}
