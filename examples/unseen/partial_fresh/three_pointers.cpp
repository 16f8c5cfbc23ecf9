// White BR goes to the front, white TL to the back. With two black tiles only the
// main diagonal is left, and it goes to the right end of the first unfinished row.
// Wins subtasks: 1, 3, 4
#include "tiling.h"
#include <vector>
using namespace std;

namespace {
int rows, width, topRow, botRow;
vector<int> L, R;
}

void init(int N, int M) {
    rows = N;
    width = M;
    topRow = 0;
    botRow = rows - 1;
    L.assign(rows, 0);
    R.assign(rows, width - 1);
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    while (L[topRow] > R[topRow]) ++topRow;
    while (L[botRow] > R[botRow]) --botRow;
    if (BR == 0) {
        return {2 * topRow, 2 * L[topRow]++};
    }
    if (TL == 0) {
        return {2 * botRow, 2 * R[botRow]--};
    }
    return {2 * topRow, 2 * R[topRow]--};
}
