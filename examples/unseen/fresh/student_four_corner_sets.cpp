#include <bits/stdc++.h>
#include "tiling.h"
using namespace std;
#define pii pair<int,int>
#define fi first
#define se second
#define rep(i,n) for(int i=0;i<(n);i++)

int n,m;
set<pair<int,pii>> s[4];

// distance to the corner opposite to tile k
int dis(int k,int i,int j){
	return ((k&2)?i:n-1-i)+((k&1)?j:m-1-j);
}

void init(int N,int M){
	n=N;m=M;
	rep(k,4){
		s[k].clear();
		rep(i,n) rep(j,m) s[k].insert({dis(k,i,j),{i,j}});
	}
}

pii receive_block(int TL,int TR,int BL,int BR){
	int a[4]={TL,TR,BL,BR};
	int w=0;
	while(a[w]) w++;
	pii p=s[w].begin()->se;
	rep(k,4) s[k].erase({dis(k,p.fi,p.se),p});
	return {p.fi*2,p.se*2};
}
