// The corner rule by scanning: takes the first free slot whose two neighbours away from a white corner are filled or
// off the board. It has no fault.
// Wins subtasks: 1 2 3 4 5
#include <bits/stdc++.h>
#include <cassert>
#include "tiling.h"
using namespace std;

static int n, m;
static vector<vector<char>> filled;

void init(int N, int M) {
    n = N, m = M;
    filled.assign(n, vector<char>(m, false));
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    static int placed = 0;
    assert(placed < n * m);
    const vector<vector<int>> tile = {{TL, TR}, {BL, BR}};
    int dr = 0, dc = 0;
    for (int i : {0, 1})
        for (int j : {0, 1})
            if (!tile[i][j]) dr = i ? -1 : 1, dc = j ? -1 : 1;
    assert(dr != 0 && dc != 0);

    auto closed = [&](int r, int c) { return r < 0 || r >= n || c < 0 || c >= m || filled[r][c]; };
    auto suitable = [&](int r, int c) { return !filled[r][c] && closed(r + dr, c) && closed(r, c + dc); };
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++)
            if (suitable(r, c)) {
                filled[r][c] = true;
                placed++;
                return {2 * r, 2 * c};
            }
    assert(false);
    return {-1, -1};
}
