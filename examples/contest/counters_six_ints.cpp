// Fill the top and bottom unfinished rows from both ends; when they meet they share one interval.
#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;

int m;
int up, dn, ul, ur, dl, dr;

void init(int N, int M) {
    m = M;
    up = 0, dn = N - 1;
    ul = dl = 0;
    ur = dr = M - 1;
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    int x, y;
    if (!BR) x = up, y = ul++;
    else if (!BL) x = up, y = ur--;
    else if (!TR) x = dn, y = dl++;
    else x = dn, y = dr--;

    if (up == dn) {
        ul = dl = max(ul, dl);
        ur = dr = min(ur, dr);
    } else if (ul > ur) {
        up++;
        if (up == dn) ul = dl, ur = dr;
        else ul = 0, ur = m - 1;
    } else if (dl > dr) {
        dn--;
        if (up == dn) dl = ul, dr = ur;
        else dl = 0, dr = m - 1;
    }
    return {2 * x, 2 * y};
}
