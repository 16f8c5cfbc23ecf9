// Runs a BFS from each corner to get four orders; a block takes the next free slot of the order opposite its white tile.
#include "tiling.h"
#include <bits/stdc++.h>
#define F first
#define S second
#define mp make_pair
using namespace std;

const int mxN = 102;
int dx[] = {1, 0, -1, 0};
int dy[] = {0, 1, 0, -1};
int n, m;
bool occ[mxN][mxN];
queue<pair<int,int>> qTL, qTR, qBL, qBR;

queue<pair<int,int>> bfs(int sx, int sy){
    vector<vector<bool>> seen(n, vector<bool>(m, false));
    queue<pair<int,int>> q, res;
    q.push(mp(sx, sy));
    seen[sx][sy] = true;
    while(!q.empty()){
        auto cur = q.front(); q.pop();
        res.push(cur);
        for(int d = 0; d < 4; d++){
            int nx = cur.F + dx[d], ny = cur.S + dy[d];
            if(nx < 0 || ny < 0 || nx >= n || ny >= m || seen[nx][ny]) continue;
            seen[nx][ny] = true;
            q.push(mp(nx, ny));
        }
    }
    return res;
}

void init(int N, int M){
    n = N; m = M;
    qTL = bfs(0, 0);
    qTR = bfs(0, m-1);
    qBL = bfs(n-1, 0);
    qBR = bfs(n-1, m-1);
}

pair<int,int> take(queue<pair<int,int>> &q){
    while(occ[q.front().F][q.front().S]) q.pop();
    int x = q.front().F, y = q.front().S;
    occ[x][y] = true;
    return mp(2*x, 2*y);
}

pair<int,int> receive_block(int TL, int TR, int BL, int BR){
    if(!TL) return take(qBR);
    if(!BR) return take(qTL);
    if(!TR) return take(qBL);
    return take(qTR);
}
