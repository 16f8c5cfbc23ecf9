// Four stacks of slots, sorted so that the back is nearest to a corner; pop until a slot is still free.
#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;

typedef long long ll;
typedef vector<ll> vll;
typedef array<int, 2> P;
#define forn(i, n) for (int i = 0; i < int(n); i++)
#define ALL(v) v.begin(), v.end()
#define RALL(v) v.rbegin(), v.rend()
#ifdef DEBUG
#define trace(x) cerr << __LINE__ << ": " << #x << " = " << x << '\n'
#else
#define trace(x)
#endif
const double EPS = 1e-9, PI = acos(-1.0);
mt19937 gen(chrono::system_clock::now().time_since_epoch().count());
void setIO(string name = "") {
  ios::sync_with_stdio(0);
  cin.tie(0);
  if (name.size()) assert(freopen((name + ".in").c_str(), "r", stdin));
}

vector<P> tl, tr, bl, br;
vector<vector<bool>> busy;

void init(int N, int M) {
  busy.assign(N, vector<bool>(M));
  vector<P> cells;
  forn(i, N) forn(j, M) cells.push_back({i, j});
  tl = tr = bl = br = cells;
  sort(RALL(tl));
  sort(ALL(br));
  sort(ALL(bl), [](const auto &a, const auto &b) {
    if (a[0] != b[0]) return a[0] < b[0];
    return a[1] > b[1];
  });
  tr = bl;
  reverse(ALL(tr));
}

pair<int, int> take(vector<P> &v) {
  while (busy[v.back()[0]][v.back()[1]]) v.pop_back();
  P p = v.back();
  v.pop_back();
  trace(p[0]);
  busy[p[0]][p[1]] = true;
  return {p[0] * 2, p[1] * 2};
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
  if (BR == 0) return take(tl);
  if (BL == 0) return take(tr);
  if (TR == 0) return take(bl);
  return take(br);
}
