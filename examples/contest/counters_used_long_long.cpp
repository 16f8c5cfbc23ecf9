// Counts the blocks at each end of the two outer rows (1-based). In the last row the counts add up.
#include <bits/stdc++.h>
#include "tiling.h"
using namespace std;
typedef long long ll;
typedef pair<ll, ll> pll;
#define all(x) (x).begin(), (x).end()
#define rep(i, a, b) for (ll i = (a); i < (b); i++)
const ll INF = 4e18;
mt19937_64 rng(712367);
template <class T> bool chmin(T &a, T b) { return b < a ? a = b, true : false; }

ll n, m, hi, lo, a, b, c, d;

void init(int N, int M) {
	n = N; m = M;
	hi = 1; lo = n;
	a = b = c = d = 0;
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
	if (hi < lo && a + b == m) hi++, a = b = 0;
	if (hi < lo && c + d == m) lo--, c = d = 0;
	ll x, y;
	if (!TL) {
		x = lo;
		y = m - d - (hi == lo ? b : 0);
		d++;
	} else if (!TR) {
		x = lo;
		y = 1 + c + (hi == lo ? a : 0);
		c++;
	} else if (!BL) {
		x = hi;
		y = m - b - (hi == lo ? d : 0);
		b++;
	} else {
		x = hi;
		y = 1 + a + (hi == lo ? c : 0);
		a++;
	}
	return make_pair((int)(2 * x - 2), (int)(2 * y - 2));
}
