#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;
typedef pair<int,int> pii;
#define rep(i,n) for(int i=0;i<(n);i++)
#define fi first
#define se second

set<pii> A,B; // free spots as (r,c) and (r,-c)

void init(int N,int M){
	A.clear(); B.clear();
	rep(i,N) rep(j,M){
		A.insert({2*i,2*j});
		B.insert({2*i,-2*j});
	}
}

pii receive_block(int a,int b,int c,int d){
	pii p;
	if(a==0) p=*A.rbegin();
	else if(d==0) p=*A.begin();
	else{
		p=b==0?*B.rbegin():*B.begin();
		p.se=-p.se;
	}
	A.erase(p);
	B.erase({p.fi,-p.se});
	return p;
}
