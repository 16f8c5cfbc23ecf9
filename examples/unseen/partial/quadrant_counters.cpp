// Each of the four kinds gets its own quadrant, with the white tile facing the centre.
// Wins subtasks: 2
#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;

int h, w;
int used[2][2];

void init(int N, int M)
{
    h = max(1, N / 2);
    w = max(1, M / 2);
    memset(used, 0, sizeof used);
}

pair<int, int> receive_block(int TL, int TR, int BL, int BR)
{
    int down = !TL || !TR;
    int rgt = !TL || !BL;
    int k = used[down][rgt]++;
    return make_pair(2 * (down * h + k / w), 2 * (rgt * w + k % w));
}
