#include <bits/stdc++.h>
#include "tiling.h"
using namespace std;
#define rep(i,n) for(int i=0;i<(int)(n);i++)
typedef pair<int,int> pii;

namespace {
	int n,m;
	vector<vector<char>> used;
	vector<int> cnt;
}

void init(int N,int M){
	n=N;m=M;
	used.assign(n,vector<char>(m,0));
	cnt.assign(n,0);
}

pii receive_block(int TL,int TR,int BL,int BR){
	int a[4]={TL,TR,BL,BR};
	int k=find(a,a+4,0)-a;
	// start from the corner opposite to the white tile
	rep(i,n){
		int x=(k&2)?i:n-1-i;
		if(cnt[x]==m) continue;
		rep(j,m){
			int y=(k&1)?j:m-1-j;
			if(used[x][y]) continue;
			used[x][y]=1;
			cnt[x]++;
			return pii(x*2,y*2);
		}
	}
	assert(false);
	return pii(-1,-1);
}
