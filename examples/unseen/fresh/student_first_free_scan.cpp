#include "tiling.h"
#include <utility>
#include <vector>

static int rows, cols;
static std::vector<std::vector<bool>> taken;
static std::vector<int> filled;

void init(int N, int M)
{
    rows = N;
    cols = M;
    taken.assign(N, std::vector<bool>(M, false));
    filled.assign(N, 0);
}

std::pair<int, int> findSpot(int row, int col, int rowStep, int colStep)
{
    while (filled[row] == cols)
        row += rowStep;
    while (taken[row][col])
        col += colStep;

    taken[row][col] = true;
    filled[row]++;
    return std::make_pair(row * 2, col * 2);
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR)
{
    // the white tile should always look at the empty part of the board
    if (TL == 0)
        return findSpot(rows - 1, cols - 1, -1, -1);
    if (TR == 0)
        return findSpot(rows - 1, 0, -1, 1);
    if (BL == 0)
        return findSpot(0, cols - 1, 1, -1);
    return findSpot(0, 0, 1, 1);
}
