// Keeps only the current top and bottom rows with their free ranges, and shares one range once they meet.
#include "tiling.h"
#include <cassert>
#include <cstdio>
using namespace std;

struct Row {
    int id, lo, hi;
};

static Row upper, lower;
static int cols;

void init(int N, int M) {
    cols = M;
    upper = {0, 0, M - 1};
    lower = {N - 1, 0, M - 1};
}

static pair<int, int> put(Row &r, bool onLeft) {
    assert(r.lo <= r.hi);
    int c = onLeft ? r.lo++ : r.hi--;
    return {2 * r.id, 2 * c};
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    // last row: only left / right matters
    if (upper.id == lower.id) return put(upper, TR == 0 || BR == 0);

    pair<int, int> ans;
    if (BL == 0 || BR == 0) {
        ans = put(upper, BR == 0);
        if (upper.lo > upper.hi) {
            if (upper.id + 1 == lower.id) upper = lower;
            else upper = {upper.id + 1, 0, cols - 1};
        }
    } else {
        ans = put(lower, TR == 0);
        if (lower.lo > lower.hi) lower = {lower.id - 1, 0, cols - 1};
    }
    return ans;
}
