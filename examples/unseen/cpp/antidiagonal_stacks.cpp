// Lists the slots diagonal by diagonal and mirrors the list into four stacks, one for each corner.
#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;

vector<pair<int,int>> A, B, C, D;
map<pair<int,int>, bool> done;

void init(int N, int M) {
    for (int s = N + M - 2; s >= 0; s--) {
        for (int i = 0; i < N; i++) {
            int j = s - i;
            if (j < 0 or j >= M) continue;
            A.push_back({2*i, 2*j});
            B.push_back({2*i, 2*(M-1-j)});
            C.push_back({2*(N-1-i), 2*j});
            D.push_back({2*(N-1-i), 2*(M-1-j)});
        }
    }
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
    if (BR == 0) {
        while (done[A.back()]) A.pop_back();
        done[A.back()] = true;
        return A.back();
    }
    else if (BL == 0) {
        while (done[B.back()]) B.pop_back();
        done[B.back()] = true;
        return B.back();
    }
    else if (TR == 0) {
        while (done[C.back()]) C.pop_back();
        done[C.back()] = true;
        return C.back();
    }
    else {
        while (done[D.back()]) D.pop_back();
        done[D.back()] = true;
        return D.back();
    }
}
