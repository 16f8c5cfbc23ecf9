// Four sets keyed by Manhattan distance to a corner; play the free slot nearest the corner opposite a white tile.
#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;
using ll = long long;
using tiii = tuple<int, int, int>;
template<typename T> using vec = vector<T>;
#define rep(i, n) for (int i = 0; i < (int)(n); i++)
#define rrep(i, n) for (int i = (int)(n) - 1; i >= 0; i--)
#define all(a) a.begin(), a.end()
template<typename T> inline bool chmin(T &a, T b) { return a > b ? a = b, true : false; }
template<typename T> inline bool chmax(T &a, T b) { return a < b ? a = b, true : false; }
template<typename T> T in() { T x; cin >> x; return x; }
constexpr int inf = numeric_limits<int>::max() / 2;
mt19937 mt((unsigned)time(nullptr));
int rand_int(int l, int r) { return uniform_int_distribution<int>(l, r)(mt); }

int h, w;
set<tiii> st[4];

tiii key(int k, int i, int j) {
    int ci = (k & 2) ? 0 : h - 1;
    int cj = (k & 1) ? 0 : w - 1;
    return make_tuple(abs(i - ci) + abs(j - cj), i, j);
}

void init(int N, int M) {
    h = N, w = M;
    rep(k, 4) {
        st[k].clear();
        rep(i, h) rep(j, w) st[k].insert(key(k, i, j));
    }
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    array<int, 4> a = {TL, TR, BL, BR};
    int t = -1;
    rep(k, 4) if (a[k] == 0) t = k;
    assert(t != -1 && !st[t].empty());
    auto [d, i, j] = *st[t].begin();
    rep(k, 4) st[k].erase(key(k, i, j));
    return {i * 2, j * 2};
}
