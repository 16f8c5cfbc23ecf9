// Scan the grid row by row from the corner opposite a white tile and take the first empty slot.
#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;

int n, m;
bool vis[110][110];

void init(int N, int M) {
    n = N; m = M;
    memset(vis, false, sizeof vis);
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    if (BR == 0) {
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < m; j++) {
                if (!vis[i][j]) {
                    vis[i][j] = true;
                    return {2*i, 2*j};
                }
            }
        }
    }
    if (BL == 0) {
        for (int i = 0; i < n; i++) {
            for (int j = m-1; j >= 0; j--) {
                if (!vis[i][j]) {
                    vis[i][j] = true;
                    return {2*i, 2*j};
                }
            }
        }
    }
    if (TR == 0) {
        for (int i = n-1; i >= 0; i--) {
            for (int j = 0; j < m; j++) {
                if (!vis[i][j]) {
                    vis[i][j] = true;
                    return {2*i, 2*j};
                }
            }
        }
    }
    if (TL == 0) {
        for (int i = n-1; i >= 0; i--) {
            for (int j = m-1; j >= 0; j--) {
                if (!vis[i][j]) {
                    vis[i][j] = true;
                    return {2*i, 2*j};
                }
            }
        }
    }
    return {-1, -1};
}
