// Two cursors mark the first and last rows with a free slot; inside the row, walk in from the proper side.
#include "tiling.h"
#include <algorithm>
#include <cstring>
using namespace std;

char board[101][101];
int width, first_row, last_row;

bool row_full(int r)
{
    for (int c = 0; c < width; c++)
        if (board[r][c] == '.')
            return false;
    return true;
}

void init(int N, int M)
{
    width = M;
    first_row = 0;
    last_row = N - 1;
    for (int r = 0; r < N; r++)
        for (int c = 0; c < M; c++)
            board[r][c] = '.';
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR)
{
    while (row_full(first_row))
        first_row++;
    while (row_full(last_row))
        last_row--;

    int r, c, right_tile;
    if (min(TL, TR) == 0)
    {
        r = last_row;
        right_tile = TR;
    }
    else
    {
        r = first_row;
        right_tile = BR;
    }

    if (right_tile == 0)
    {
        c = 0;
        while (board[r][c] != '.')
            c++;
    }
    else
    {
        c = width;
        do
            c--;
        while (board[r][c] != '.');
    }
    board[r][c] = 'x';
    return make_pair(r + r, c + c);
}
