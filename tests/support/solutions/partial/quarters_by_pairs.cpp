#include "tiling.h"
int half, row[4], column[4];
void init(int N, int) { half = N / 2; }
std::pair<int, int> receive_block(int TL, int TR, int BL, int) {
    int k = !TL ? 3 : !TR ? 2 : !BL ? 1 : 0;
    int r = k / 2 * half + row[k], c = k % 2 * half + column[k];
    if (++column[k] == half) column[k] = 0, row[k]++;
    return {2 * r, 2 * c};
}
