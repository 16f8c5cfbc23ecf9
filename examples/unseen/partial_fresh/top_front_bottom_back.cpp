// Black tile in the top half: next cell in reading order. Otherwise: next cell from the end.
// Wins subtasks: 1, 3
#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;

int m, lo, hi;

void init(int N, int M) {
    m = M;
    lo = 0;
    hi = N * M - 1;
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    int p;
    if (TL || TR) p = lo++;
    else p = hi--;
    return {p / m * 2, p % m * 2};
}
