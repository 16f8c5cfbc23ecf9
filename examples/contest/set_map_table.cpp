// A table sends each of the 15 blocks to a corner. Each corner has a set of the free slots with signs flipped,
// so that its smallest element is the move.
#include "tiling.h"
#include <cassert>
#include <map>
#include <set>
#include <vector>
using namespace std;

enum { TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT };

map<vector<int>, int> corner = {
    {{0, 0, 0, 0}, TOP_LEFT},
    {{1, 0, 0, 0}, TOP_LEFT},
    {{0, 1, 0, 0}, TOP_RIGHT},
    {{0, 0, 1, 0}, BOTTOM_LEFT},
    {{0, 0, 0, 1}, BOTTOM_RIGHT},
    {{1, 1, 0, 0}, TOP_LEFT},
    {{0, 0, 1, 1}, BOTTOM_RIGHT},
    {{1, 0, 1, 0}, BOTTOM_LEFT},
    {{0, 1, 0, 1}, TOP_RIGHT},
    {{1, 0, 0, 1}, TOP_RIGHT},
    {{0, 1, 1, 0}, TOP_LEFT},
    {{1, 1, 1, 0}, TOP_LEFT},
    {{1, 1, 0, 1}, TOP_RIGHT},
    {{1, 0, 1, 1}, BOTTOM_LEFT},
    {{0, 1, 1, 1}, BOTTOM_RIGHT},
};

const int sr[4] = {1, 1, -1, -1};
const int sc[4] = {1, -1, 1, -1};
vector<set<pair<int, int>>> spots;

void init(int N, int M) {
    spots.clear();
    spots.resize(4);
    for (int r = 0; r < N; r++)
        for (int c = 0; c < M; c++)
            for (int k = 0; k < 4; k++)
                spots[k].emplace(r * sr[k], c * sc[k]);
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    vector<int> block{TL, TR, BL, BR};
    assert(corner.count(block));
    int k = corner[block];
    auto it = spots[k].begin();
    int r = it->first * sr[k];
    int c = it->second * sc[k];
    for (int q = 0; q < 4; q++) spots[q].erase({r * sr[q], c * sc[q]});
    return {2 * r, 2 * c};
}
