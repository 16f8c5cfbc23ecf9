// The free slots are in four sets, each ordered from one corner; take the first of the set opposite a white tile.
#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;
#define fi first
#define se second
typedef pair<int,int> pii;

struct cmpUL { bool operator()(const pii &a, const pii &b) const { return a.fi != b.fi ? a.fi < b.fi : a.se < b.se; } };
struct cmpUR { bool operator()(const pii &a, const pii &b) const { return a.fi != b.fi ? a.fi < b.fi : a.se > b.se; } };
struct cmpDL { bool operator()(const pii &a, const pii &b) const { return a.fi != b.fi ? a.fi > b.fi : a.se < b.se; } };
struct cmpDR { bool operator()(const pii &a, const pii &b) const { return a.fi != b.fi ? a.fi > b.fi : a.se > b.se; } };

set<pii, cmpUL> s1;
set<pii, cmpUR> s2;
set<pii, cmpDL> s3;
set<pii, cmpDR> s4;

void init(int N, int M) {
    for (int i = 0; i < 2*N; i += 2) {
        for (int j = 0; j < 2*M; j += 2) {
            s1.insert({i, j});
            s2.insert({i, j});
            s3.insert({i, j});
            s4.insert({i, j});
        }
    }
}

pii receive_block(int TL, int TR, int BL, int BR) {
    pii p;
    if (!BR) p = *s1.begin();
    else if (!BL) p = *s2.begin();
    else if (!TR) p = *s3.begin();
    else p = *s4.begin();
    s1.erase(p); s2.erase(p); s3.erase(p); s4.erase(p);
    return p;
}
