// Works on the leftmost or rightmost unfinished column, counting the blocks stacked at its top and bottom.
#include "tiling.h"
#include <iostream>
#include <vector>
#include <algorithm>

using namespace std;

int height, width;
vector<int> cntTop, cntBottom;

void init(int N, int M)
{
    height = N;
    width = M;
    cntTop.assign(M, 0);
    cntBottom.assign(M, 0);
}

bool isFull(int col)
{
    return cntTop[col] + cntBottom[col] == height;
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR)
{
    int col, row;
    bool whiteBelow;

    if (TR == 0 || BR == 0)
    {
        col = 0;
        while (isFull(col))
            col++;
        whiteBelow = (BR == 0);
    }
    else
    {
        col = width - 1;
        while (isFull(col))
            col--;
        whiteBelow = (BL == 0);
    }

    if (whiteBelow)
    {
        row = cntTop[col];
        cntTop[col]++;
    }
    else
    {
        cntBottom[col]++;
        row = height - cntBottom[col];
    }

    return make_pair(row * 2, col * 2);
}
