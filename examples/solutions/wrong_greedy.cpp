// Stores the colours and takes the first free slot that does not complete a black window. It looks only for an
// immediate loss, so it leaves traps for later blocks.
// Wins subtasks: none
#include "tiling.h"

int n, m;
int g[204][204];  // shifted by one, so that a white border surrounds the grid
bool taken[100][100];

void init(int N, int M) { n = N, m = M; }

void paint(int i, int j, int a, int b, int c, int d) {
    g[2 * i + 1][2 * j + 1] = a, g[2 * i + 1][2 * j + 2] = b;
    g[2 * i + 2][2 * j + 1] = c, g[2 * i + 2][2 * j + 2] = d;
}

bool loses(int i, int j) {
    for (int x = 2 * i; x <= 2 * i + 2; x++)
        for (int y = 2 * j; y <= 2 * j + 2; y++)
            if (g[x][y] && g[x][y + 1] && g[x + 1][y] && g[x + 1][y + 1]) return true;
    return false;
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    int r = 0, c = 0;
    bool safe = false;
    for (int i = 0; i < n && !safe; i++)
        for (int j = 0; j < m && !safe; j++) {
            if (taken[i][j]) continue;
            r = i, c = j;
            paint(i, j, TL, TR, BL, BR);
            safe = !loses(i, j);
            paint(i, j, 0, 0, 0, 0);
        }
    taken[r][c] = true;
    paint(r, c, TL, TR, BL, BR);
    return {2 * r, 2 * c};
}
