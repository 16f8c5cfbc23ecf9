#include "tiling.h"
#include <iterator>
#include <set>
using namespace std;

// Free positions as (row, column). We always take an extreme one: first or last
// row, then first or last column in it, so that a white tile points inwards.
static set<pair<int, int>> spots;

void init(int N, int M) {
    spots.clear();
    for (int r = 0; r < 2 * N; r += 2)
        for (int c = 0; c < 2 * M; c += 2)
            spots.insert({r, c});
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    bool goDown = !(TL && TR);
    bool goRight = goDown ? !TL : !BL;

    int row = goDown ? spots.rbegin()->first : spots.begin()->first;
    auto it = goRight ? prev(spots.lower_bound({row + 1, 0}))
                      : spots.lower_bound({row, 0});
    pair<int, int> answer = *it;
    spots.erase(it);
    return answer;
}
