// The row strategy, except that it tries to keep the last two rows balanced: once a row's right end is 32 slots ahead
// of its left end, the block goes on the left whatever its colours. That takes a wide board and a lopsided input.
// Wins subtasks: 1 3
#include "tiling.h"

struct Row {
    int left = 0, right = 0;  // slots filled from each end
} row[100];
int first, last, width;

void init(int N, int M) {
    first = 0;
    last = N - 1;
    width = M;
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    bool left = !BR || !TR;
    int r = (left ? !BR : !BL) ? first : last;
    Row &cur = row[r];
    if (first + 1 == last && cur.right - cur.left >= 32) left = true;
    int c = left ? cur.left++ : width - ++cur.right;
    if (cur.left + cur.right == width) {
        if (r == first) first++;
        else last--;
    }
    return {2 * r, 2 * c};
}
