// Gives each 3-black block a quadrant of its own, with the white tile towards the centre, and fills it in reading
// order. That exposes windows and overfills a quadrant unless the four blocks come equally often.
// Wins subtasks: 2
#include "tiling.h"

static int h, w, cnt[4];

void init(int N, int M) {
    h = (N + 1) / 2;
    w = (M + 1) / 2;
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    int q = !BR ? 0 : !BL ? 1 : !TR ? 2 : 3;
    int k = cnt[q]++;
    int r = q / 2 * h + k / w;
    int c = q % 2 * w + k % w;
    return {2 * r, 2 * c};
}
