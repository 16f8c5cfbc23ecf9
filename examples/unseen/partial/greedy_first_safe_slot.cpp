// Scan the free slots from the top (from the bottom if the block is bottom-heavy) and take the first that makes no black square.
// Wins subtasks: 1, 3
#include "tiling.h"
#include <algorithm>
#include <cstring>
#include <vector>
using namespace std;

char g[204][204];
vector<pair<int, int>> slots;

void init(int N, int M) {
    memset(g, 0, sizeof(g));
    slots.clear();
    for (int i = 0; i < N; ++i)
        for (int j = 0; j < M; ++j)
            slots.emplace_back(2 * i, 2 * j);
}

void paint(int r, int c, int a, int b, int d, int e) {
    g[r + 1][c + 1] = a; g[r + 1][c + 2] = b;
    g[r + 2][c + 1] = d; g[r + 2][c + 2] = e;
}

bool safe(int r, int c) {
    for (int i = r; i <= r + 2; ++i)
        for (int j = c; j <= c + 2; ++j)
            if (g[i][j] && g[i + 1][j] && g[i][j + 1] && g[i + 1][j + 1]) return false;
    return true;
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    int sz = slots.size();
    for (int t = 0; t < sz; ++t) {
        int k = BL + BR > TL + TR ? sz - 1 - t : t;
        auto p = slots[k];
        paint(p.first, p.second, TL, TR, BL, BR);
        if (safe(p.first, p.second)) {
            slots.erase(slots.begin() + k);
            return p;
        }
        paint(p.first, p.second, 0, 0, 0, 0);
    }
    return slots[0];
}
