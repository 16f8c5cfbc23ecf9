// One black tile (N = 2): fill whole columns from the left or from the right. Three: grow each kind from its own corner.
// Wins subtasks: 1, 2
#include "tiling.h"
#include <utility>

struct State {
    int n, m;
    int fromLeft, fromRight;
    int kind[4];
} S;

void init(int N, int M) {
    S = State{N, M, 0, 0, {0, 0, 0, 0}};
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    int x, y;
    if (TL + TR + BL + BR == 1) {
        if (TL == 1 || BL == 1) {
            x = S.fromLeft % 2;
            y = S.fromLeft / 2;
            S.fromLeft++;
        } else {
            x = 1 - S.fromRight % 2;
            y = S.m - 1 - S.fromRight / 2;
            S.fromRight++;
        }
    } else {
        int k = 0;
        if (BL == 0) k = 1;
        if (TR == 0) k = 2;
        if (TL == 0) k = 3;
        int half = (S.n + 1) / 2;
        x = S.kind[k] / half;
        y = S.kind[k] % half;
        S.kind[k]++;
        if (k & 2) x = S.n - 1 - x;
        if (k & 1) y = S.m - 1 - y;
    }
    return std::make_pair(x * 2, y * 2);
}
