// Four sets of free slots in diagonal order from each corner; pop from the one opposite a white tile.
#include <bits/stdc++.h>
#include "tiling.h"

namespace tiler {
    struct Slot {
        int r, c;
    };

    template <int DR, int DC>
    struct Order {
        bool operator()(Slot a, Slot b) const {
            return std::make_pair(DR * a.r + DC * a.c, a.r) < std::make_pair(DR * b.r + DC * b.c, b.r);
        }
    };

    template <int DR, int DC>
    using Pool = std::set<Slot, Order<DR, DC>>;

    Pool<1, 1> nw;
    Pool<1, -1> ne;
    Pool<-1, 1> sw;
    Pool<-1, -1> se;

    template <typename F>
    void each(F f) {
        f(nw), f(ne), f(sw), f(se);
    }
}
using namespace tiler;

void init(int N, int M) {
    each([&](auto &pool) {
        pool.clear();
        for (int r = 0; r < N; ++r)
            for (int c = 0; c < M; ++c) pool.insert(Slot{r, c});
    });
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    const Slot s = !TL ? *se.begin() : !TR ? *sw.begin() : !BL ? *ne.begin() : *nw.begin();
    each([s](auto &pool) { pool.erase(s); });
    return {s.r * 2, s.c * 2};
}
