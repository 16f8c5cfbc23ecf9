// Two fronts (row, l, r) move towards each other; a block goes to the end that is away from its white tile.
#include <bits/stdc++.h>
#include "tiling.h"
using namespace std;
#define int long long
#define endl '\n'

struct Front{
    int row, l, r;
    bool full() const { return l == r; }
    int take(bool left){ return left ? l++ : --r; }
} A, B;
int n, m;

void init(signed N, signed M){
    n = N, m = M;
    A = {0, 0, m};
    B = {n-1, 0, m};
}

pair<signed, signed> receive_block(signed TL, signed TR, signed BL, signed BR){
    bool top = !(BL && BR);
    bool left = top ? !BR : !TR;
    Front &f = (top || A.row == B.row) ? A : B;
    int x = f.row, y = f.take(left);
    if(A.full()){
        if(A.row + 1 == B.row) A = B;
        else A = {A.row+1, 0, m};
    }
    else if(B.full()) B = {B.row-1, 0, m};
    return {(signed)(x*2), (signed)(y*2)};
}
