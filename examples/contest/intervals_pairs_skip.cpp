// A half-open free range for every row; skip the full rows at both ends, then take an end of an outer row.
#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;

using ll = long long;
using ld = long double;
template <class T> using V = vector<T>;
template <class T> using VV = V<V<T>>;
template <class T> using min_pq = priority_queue<T, V<T>, greater<T>>;
#define FOR(i, a, b) for (int i = (a); i < (b); ++i)
#define sz(x) int((x).size())
#define eb emplace_back

template <class A, class B> ostream &operator<<(ostream &os, const pair<A, B> &p) {
    return os << '(' << p.first << ", " << p.second << ')';
}
void dbg_out() { cerr << endl; }
template <class H, class... T> void dbg_out(H h, T... t) {
    cerr << ' ' << h;
    dbg_out(t...);
}
#ifdef LOCAL
#define dbg(...) cerr << "[" << #__VA_ARGS__ << "]:", dbg_out(__VA_ARGS__)
#else
#define dbg(...) 42
#endif

V<pair<int, int>> seg;
int lo, hi;

void init(int N, int M) {
    seg.clear();
    FOR(i, 0, N) seg.eb(0, M);
    lo = 0, hi = sz(seg) - 1;
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    auto full = [&](int i) { return seg[i].first == seg[i].second; };
    while (full(lo)) ++lo;
    while (full(hi)) --hi;
    auto put = [&](int i, bool from_left) -> pair<int, int> {
        auto &[l, r] = seg[i];
        int j = from_left ? l++ : --r;
        dbg(i, j);
        return {i << 1, j << 1};
    };
    if (!BL) return put(lo, false);
    if (!BR) return put(lo, true);
    if (!TL) return put(hi, false);
    return put(hi, true);
}
