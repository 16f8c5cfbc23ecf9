// Solves the one-row game with a two-ended allocator, and uses the same allocator again to choose the row.
#include "tiling.h"
#include <bits/stdc++.h>

using i64 = long long;

struct Line {
    int l, r;  // free part is [l, r)
    Line(int n = 0) : l(0), r(n) {}
    bool empty() const { return l == r; }
    int peek(bool front) const { return front ? l : r - 1; }
    int pop(bool front) { return front ? l++ : --r; }
};

struct Solver {
    Line outer;
    std::vector<Line> inner;

    Solver(int n, int m) : outer(n), inner(n, Line(m)) {}

    std::pair<int, int> add(bool whiteDown, bool whiteRight) {
        int x = outer.peek(whiteDown);
        int y = inner[x].pop(whiteRight);
        if (inner[x].empty()) {
            outer.pop(whiteDown);
        }
        return {2 * x, 2 * y};
    }
};

static std::unique_ptr<Solver> solver;

void init(int N, int M) {
    solver = std::make_unique<Solver>(N, M);
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    int a[2][2] = {{TL, TR}, {BL, BR}};
    for (int i = 0; i < 2; i++) {
        for (int j = 0; j < 2; j++) {
            if (a[i][j] == 0) {
                return solver->add(i, j);
            }
        }
    }
    return {-1, -1};
}
