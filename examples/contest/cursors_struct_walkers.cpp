// A walker starts in each corner and moves along the rows; the one opposite a white tile advances to a free slot.
#pragma GCC optimize("O3,unroll-loops")
#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;
using i64 = long long;
using u64 = unsigned long long;

template <int P>
struct ModInt {
    int v;
    constexpr ModInt(i64 x = 0) : v(int((x % P + P) % P)) {}
    ModInt &operator+=(ModInt o) { if ((v += o.v) >= P) v -= P; return *this; }
    ModInt &operator-=(ModInt o) { if ((v -= o.v) < 0) v += P; return *this; }
    ModInt &operator*=(ModInt o) { v = int(1LL * v * o.v % P); return *this; }
    friend ModInt operator+(ModInt a, ModInt b) { return a += b; }
    friend ModInt operator-(ModInt a, ModInt b) { return a -= b; }
    friend ModInt operator*(ModInt a, ModInt b) { return a *= b; }
    ModInt pow(i64 e) const {
        ModInt r = 1, a = *this;
        for (; e; e /= 2, a *= a) if (e & 1) r *= a;
        return r;
    }
    ModInt inv() const { return pow(P - 2); }
};
using Z = ModInt<998244353>;
mt19937_64 rnd(chrono::high_resolution_clock::now().time_since_epoch().count());

constexpr int MX = 100;
int n, m;
array<array<bool, MX>, MX> occ;

struct Walker {
    int x, y, dx, dy;
    Walker() {}
    Walker(int dx_, int dy_) : x(dx_ > 0 ? 0 : n - 1), y(dy_ > 0 ? 0 : m - 1), dx(dx_), dy(dy_) {}
    void step() {
        y += dy;
        if (y < 0 or y >= m) {
            y -= dy * m;
            x += dx;
        }
    }
    pair<int, int> get() {
        while (occ[x][y]) step();
        occ[x][y] = true;
        return {2 * x, 2 * y};
    }
} w[2][2];

void init(int N, int M) {
    n = N;
    m = M;
    for (auto &r : occ) r.fill(false);
    for (int i = 0; i < 2; i++) {
        for (int j = 0; j < 2; j++) {
            w[i][j] = Walker(2 * i - 1, 2 * j - 1);
        }
    }
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    return (not TL ? w[0][0] : not TR ? w[0][1] : not BL ? w[1][0] : w[1][1]).get();
}
