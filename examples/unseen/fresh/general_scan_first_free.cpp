#include <bits/stdc++.h>
#include "tiling.h"
using namespace std;
#define rep(i,n) for(int i=0;i<(n);i++)

int n,m;
bool used[100][100];
int cnt[100];

void init(int N,int M){
	n=N; m=M;
	memset(used,0,sizeof used);
	memset(cnt,0,sizeof cnt);
}

pair<int,int> receive_block(int TL,int TR,int BL,int BR){
	int a[4]={TL,TR,BL,BR};
	int w=find(a,a+4,0)-a;
	rep(i,n){
		int x=(w&2)?i:n-1-i;
		if(cnt[x]==m) continue;
		rep(j,m){
			int y=(w&1)?j:m-1-j;
			if(used[x][y]) continue;
			used[x][y]=true;
			cnt[x]++;
			return make_pair(x*2,y*2);
		}
	}
	return make_pair(-1,-1);
}
