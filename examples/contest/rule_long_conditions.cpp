// For each kind of block, searches for an empty slot that is a corner of the empty area of the matching kind.
#include "tiling.h"
#include <iostream>
#include <vector>
#include <cmath>
using namespace std;

int n, m;
int a[1000][1000];

void init(int N, int M) {
    n = N;
    m = M;
    for (int i = 0; i < N; i++)
        for (int j = 0; j < M; j++)
            a[i][j] = 0;
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    int ansx = 0, ansy = 0;
    bool found = false;
    for (int i = 0; i < n && !found; i++) {
        for (int j = 0; j < m && !found; j++) {
            if (a[i][j] == 1) continue;
            if (BR == 0) {
                if ((i == 0 || a[i - 1][j] == 1) && (j == 0 || a[i][j - 1] == 1)) {
                    found = true;
                }
            } else if (BL == 0) {
                if ((i == 0 || a[i - 1][j] == 1) && (j == m - 1 || a[i][j + 1] == 1)) {
                    found = true;
                }
            } else if (TR == 0) {
                if ((i == n - 1 || a[i + 1][j] == 1) && (j == 0 || a[i][j - 1] == 1)) {
                    found = true;
                }
            } else if (TL == 0) {
                if ((i == n - 1 || a[i + 1][j] == 1) && (j == m - 1 || a[i][j + 1] == 1)) {
                    found = true;
                }
            }
            if (found) {
                ansx = i;
                ansy = j;
            }
        }
    }
    if (!found) cerr << "something is wrong" << endl;
    a[ansx][ansy] = 1;
    return make_pair(ansx * 2, ansy * 2);
}
