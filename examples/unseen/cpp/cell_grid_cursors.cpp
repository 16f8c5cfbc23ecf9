// Paints the real cell grid and moves four cursors across it, column by column, one from each corner.
#include "tiling.h"
#include <cstring>
#include <iostream>
using namespace std;

int H, W;
int grid[205][205];

struct Cursor {
    int r, c, dr, dc;

    void advance() {
        while (grid[r][c] != -1) {
            r += dr;
            if (r < 0 || r >= H) {
                r = (dr > 0 ? 0 : H - 2);
                c += dc;
            }
        }
    }
} cursors[4];

void printGrid() {
    for (int i = 0; i < H; i++) {
        for (int j = 0; j < W; j++) cerr << ".01"[grid[i][j] + 1];
        cerr << "\n";
    }
}

void init(int N, int M) {
    H = 2 * N;
    W = 2 * M;
    memset(grid, -1, sizeof grid);
    cursors[0] = {0, 0, 2, 2};
    cursors[1] = {0, W - 2, 2, -2};
    cursors[2] = {H - 2, 0, -2, 2};
    cursors[3] = {H - 2, W - 2, -2, -2};
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    int which = 0;
    if (BL == 0) which = 1;
    if (TR == 0) which = 2;
    if (TL == 0) which = 3;

    cursors[which].advance();
    int r = cursors[which].r, c = cursors[which].c;
    grid[r][c] = TL;
    grid[r][c + 1] = TR;
    grid[r + 1][c] = BL;
    grid[r + 1][c + 1] = BR;
    // printGrid();
    return {r, c};
}
