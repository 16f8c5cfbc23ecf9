// Scans the grid from the corner opposite a white tile and takes the first free slot.
#include "tiling.h"
#include<bits/stdc++.h>
using namespace std;
int n,m;
bool vis[110][110];
void init(int N, int M){
	n=N,m=M;
	memset(vis,0,sizeof(vis));
}
std::pair<int, int> receive_block(int TL, int TR, int BL, int BR){
	if(!TL){
		for(int i=n-1;i>=0;i--)for(int j=m-1;j>=0;j--)if(!vis[i][j]){
			vis[i][j]=1;
			return make_pair(i*2,j*2);
		}
	}
	if(!TR){
		for(int i=n-1;i>=0;i--)for(int j=0;j<m;j++)if(!vis[i][j]){
			vis[i][j]=1;
			return make_pair(i*2,j*2);
		}
	}
	if(!BL){
		for(int i=0;i<n;i++)for(int j=m-1;j>=0;j--)if(!vis[i][j]){
			vis[i][j]=1;
			return make_pair(i*2,j*2);
		}
	}
	for(int i=0;i<n;i++)for(int j=0;j<m;j++)if(!vis[i][j]){
		vis[i][j]=1;
		return make_pair(i*2,j*2);
	}
	return make_pair(-1,-1);
}
