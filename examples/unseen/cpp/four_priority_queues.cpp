// One heap per corner keyed on +-row +-column, with lazy deletion of taken slots.
#pragma GCC optimize("O3")
#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;
#define rep(i, a, b) for (int i = (a); i < (b); ++i)
#define sz(x) (int)(x).size()
using vi = vector<int>;

static priority_queue<array<int, 3>> pq[4];
static vector<vi> taken;

void init(int N, int M) {
	taken.assign(N, vi(M, 0));
	rep(i, 0, N) rep(j, 0, M) {
		pq[0].push({i + j, i, j});
		pq[1].push({i - j, i, j});
		pq[2].push({-i + j, i, j});
		pq[3].push({-i - j, i, j});
	}
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
	vi v = {TL, TR, BL, BR};
	int t = min_element(v.begin(), v.end()) - v.begin();
	while (true) {
		auto [d, i, j] = pq[t].top();
		pq[t].pop();
		if (taken[i][j]) continue;
		taken[i][j] = 1;
		return {i * 2, j * 2};
	}
}
