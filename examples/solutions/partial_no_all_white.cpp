// The row strategy with a case for each block, read as a binary number. The list starts at 1, so the all-white block
// 0000 reaches exit().
// Wins subtasks: 1 2 3
#include <cstdlib>
#include <vector>
#include "tiling.h"
using namespace std;

int top, bottom;
vector<int> lo, hi;

void init(int N, int M) {
    top = 0, bottom = N - 1;
    lo.assign(N, 0);
    hi.assign(N, M - 1);
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    while (lo[top] > hi[top]) top++;
    while (lo[bottom] > hi[bottom]) bottom--;
    switch (TL * 8 + TR * 4 + BL * 2 + BR) {
        case 1: case 3: case 5: case 6: case 7:
            return {2 * bottom, 2 * hi[bottom]--};
        case 2: case 9: case 11:
            return {2 * bottom, 2 * lo[bottom]++};
        case 4: case 13:
            return {2 * top, 2 * hi[top]--};
        case 8: case 10: case 12: case 14:
            return {2 * top, 2 * lo[top]++};
    }
    exit(0);
}
