// Keeps the whole 2N x 2M picture as characters and takes the first '?' slot, scanning away from a corner.
#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;
#define ll long long
#define pb push_back
#define all(x) x.begin(), x.end()
#define fastio ios_base::sync_with_stdio(false); cin.tie(NULL);
const int MOD = 1e9 + 7;
const int dx[4] = {0, 0, 1, -1}, dy[4] = {1, -1, 0, 0};

inline int readInt(){
    int x = 0, f = 1, ch = getchar();
    while(ch < '0' || ch > '9'){ if(ch == '-') f = -1; ch = getchar(); }
    while(ch >= '0' && ch <= '9'){ x = x * 10 + ch - '0'; ch = getchar(); }
    return x * f;
}
ll binpow(ll a, ll b){
    ll r = 1;
    for(; b; b >>= 1, a = a * a % MOD) if(b & 1) r = r * a % MOD;
    return r;
}

vector<string> g;

void show(){
    for(auto &s : g) cerr << s << "\n";
}

void init(int N, int M){
    g.clear();
    for(int i = 0; i < 2 * N; i++) g.pb(string(2 * M, '?'));
}

pair<int,int> receive_block(int TL, int TR, int BL, int BR){
    int h = g.size(), w = g[0].size();
    int b[2][2] = {{TL, TR}, {BL, BR}};
    int wi = 0, wj = 0;
    for(int i : {0, 1}) for(int j : {0, 1}) if(b[i][j] == 0) wi = i, wj = j;
    int si = wi ? 0 : h - 2, di = wi ? 2 : -2;
    int sj = wj ? 0 : w - 2, dj = wj ? 2 : -2;
    for(int i = si; 0 <= i && i < h; i += di){
        for(int j = sj; 0 <= j && j < w; j += dj){
            if(g[i][j] != '?') continue;
            for(int x = 0; x < 2; x++)
                for(int y = 0; y < 2; y++)
                    g[i + x][j + y] = b[x][y] ? '#' : '.';
            // show();
            return {i, j};
        }
    }
    assert(0);
    return {0, 0};
}
