#include "tiling.h"
int width, head, tail;
void init(int N, int M) { width = M, head = 0, tail = N * M - 1; }
std::pair<int, int> receive_block(int TL, int TR, int, int) {
    int k = TL || TR ? head++ : tail--;
    return {2 * (k / width), 2 * (k % width)};
}
