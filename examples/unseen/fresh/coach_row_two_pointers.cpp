// Fill the rows from the outside in, and each row from both ends.
// A block with a white tile in its lower half goes to the topmost unfinished
// row, any other block to the bottommost one. Within the row, the white tile
// faces the gap that is still empty. O(1) per block.
#include "tiling.h"
#include <utility>
#include <vector>

static int top_row, bottom_row;
static std::vector<int> lo, hi;  // free slots of row i are lo[i]..hi[i]

void init(int N, int M) {
    top_row = 0;
    bottom_row = N - 1;
    lo.assign(N, 0);
    hi.assign(N, M - 1);
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    while (lo[top_row] > hi[top_row]) top_row++;
    while (lo[bottom_row] > hi[bottom_row]) bottom_row--;

    int r, c;
    if (BR == 0) {
        r = top_row;
        c = lo[r]++;
    } else if (BL == 0) {
        r = top_row;
        c = hi[r]--;
    } else if (TR == 0) {
        r = bottom_row;
        c = lo[r]++;
    } else {
        r = bottom_row;
        c = hi[r]--;
    }
    return {2 * r, 2 * c};
}
