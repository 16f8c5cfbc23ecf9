// The translator refuses `volatile`, so this has to be run.
#include "tiling.h"
volatile int blocks;
int top, bottom, low[100], high[100];
void init(int N, int M) {
    bottom = N - 1;
    for (int r = 0; r < N; r++) high[r] = M - 1;
}
std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    blocks = 1;
    bool up = !BL || !BR;
    int r = up ? top : bottom, c = (up ? !BR : !TR) ? low[r]++ : high[r]--;
    if (low[r] > high[r]) up ? top++ : bottom--;
    return {2 * r, 2 * c};
}
