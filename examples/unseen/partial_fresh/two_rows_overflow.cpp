// N = 2: keep the black tile away from the middle line until one of the rows is full.
// Wins subtasks: 1
#include <bits/stdc++.h>
#include "tiling.h"
using namespace std;
#define pii pair<int,int>

int W, up, dn;

void init(int N, int M){
    W=M; up=0; dn=0;
}

pii receive_block(int TL, int TR, int BL, int BR){
    bool wantUp = TL+TR>0;
    if(up==W) wantUp=false;
    if(dn==W) wantUp=true;
    if(wantUp) return {0, 2*(up++)};
    return {2, 2*(dn++)};
}
