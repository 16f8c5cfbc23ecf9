// Take the first free slot where, for some white tile, both neighbours on the far side are filled or wall.
#include "tiling.h"
#include<bits/stdc++.h>
#define For(i,l,r) for(int i=(l);i<=(r);++i)
using namespace std;
int n,m;
bool f[105][105];
void init(int N,int M){
	n=N,m=M;
	memset(f,1,sizeof(f));
	For(i,1,n)For(j,1,m)f[i][j]=0;
}
pair<int,int> receive_block(int TL,int TR,int BL,int BR){
	For(i,1,n)For(j,1,m)if(!f[i][j]){
		bool u=f[i-1][j],d=f[i+1][j],l=f[i][j-1],r=f[i][j+1];
		if((!TL&&d&&r)||(!TR&&d&&l)||(!BL&&u&&r)||(!BR&&u&&l))
			return f[i][j]=1,make_pair((i-1)*2,(j-1)*2);
	}
	assert(0);
	return {-1,-1};
}
