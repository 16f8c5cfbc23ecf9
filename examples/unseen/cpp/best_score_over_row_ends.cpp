// Each row's free slots form an interval; tries the proper end of every row and keeps the one closest to the target corner.
#include "tiling.h"
#include<bits/stdc++.h>
#define For(i,a,b) for(int i=(a);i<=(b);++i)
#define Rof(i,a,b) for(int i=(a);i>=(b);--i)
using namespace std;
namespace Sol{
	const int maxn=205,inf=0x3f3f3f3f;
	int n,m,L[maxn],R[maxn];
	inline bool chkmin(int &x,int y){return y<x?x=y,1:0;}
	pair<int,int> work(int o1,int o2){
		int mn=inf,p=0;
		For(i,1,n)if(L[i]<=R[i]){
			int w=(o1?n-i:i-1)+(o2?m-R[i]:L[i]-1);
			if(chkmin(mn,w))p=i;
		}
		int q=o2?R[p]--:L[p]++;
		return {p*2-2,q*2-2};
	}
}
void init(int N,int M){
	using namespace Sol;
	n=N,m=M;
	For(i,1,n)L[i]=1,R[i]=m;
}
pair<int,int> receive_block(int TL,int TR,int BL,int BR){
	if(!TL)return Sol::work(1,1);
	if(!TR)return Sol::work(1,0);
	if(!BL)return Sol::work(0,1);
	return Sol::work(0,0);
}
