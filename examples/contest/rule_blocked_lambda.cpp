// Choose one white tile, then find a free slot whose two neighbours opposite that tile are blocked.
#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;

#define rep(i, a, b) for(int i = a; i < (b); ++i)
#define all(x) begin(x), end(x)
#define sz(x) (int)(x).size()
#define debug(x) cerr << #x << " = " << (x) << endl
typedef long long ll;
typedef pair<int, int> pii;
typedef vector<int> vi;
template<class T> istream& operator>>(istream& is, vector<T>& v) { for (auto& x : v) is >> x; return is; }
template<class... T> void input(T&... a) { (cin >> ... >> a); }
template<class T, class U> void ckmin(T& a, U b) { if (b < a) a = b; }
template<class T, class U> void ckmax(T& a, U b) { if (a < b) a = b; }

const pii away[4] = {{1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
vector<vi> grid;

void init(int N, int M) {
	grid = vector<vi>(N, vi(M));
}

pii receive_block(int TL, int TR, int BL, int BR) {
	int n = sz(grid), m = sz(grid[0]);
	vi t = {TL, TR, BL, BR};
	int k = int(find(all(t), 0) - t.begin());
	auto [dr, dc] = away[k];
	auto blocked = [&](int r, int c) {
		return r < 0 || c < 0 || r >= n || c >= m || grid[r][c];
	};
	pii best(-1, -1);
	rep(r,0,n) {
		rep(c,0,m) if (!grid[r][c] && blocked(r + dr, c) && blocked(r, c + dc)) {
			best = {r, c};
			break;
		}
		if (best.first != -1) break;
	}
	assert(best.first != -1);
	grid[best.first][best.second] = 1;
	return {2 * best.first, 2 * best.second};
}
