// Goes through all remaining slots and picks the one that lies farthest against the white tile's direction.
#include "tiling.h"
#include <vector>
#include <algorithm>
using namespace std;

struct point {
    int x, y;
};

vector<point> rem_slots;

void init(int N, int M) {
    for (int i = 0; i < 2 * N; i += 2)
        for (int j = 0; j < 2 * M; j += 2)
            rem_slots.push_back({i, j});
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    int a, b;
    if (TL == 0) { a = 1; b = 1; }
    else if (TR == 0) { a = 1; b = -1; }
    else if (BL == 0) { a = -1; b = 1; }
    else { a = -1; b = -1; }

    // 5e7 steps in total, should be fine
    int best = -1000000, idx = 0;
    int k = rem_slots.size();
    for (int i = 0; i < k; i++) {
        int val = a * rem_slots[i].x + b * rem_slots[i].y;
        if (val > best) {
            best = val;
            idx = i;
        }
    }
    point p = rem_slots[idx];
    swap(rem_slots[idx], rem_slots.back());
    rem_slots.pop_back();
    return {p.x, p.y};
}
