// Every slot gets a weight for each corner, the area of the rectangle between them. Take the lightest unused one.
#include"tiling.h"
#include<bits/stdc++.h>
using namespace std;
namespace Solve{
	const int S=205;
	struct node{
		int w,x,y;
		bool operator<(const node&o)const{return w>o.w;}
	};
	vector<node>q[2][2];
	char vis[S][S];
	void build(int n,int m){
		memset(vis,0,sizeof vis);
		for(int a=0;a<2;a++)for(int b=0;b<2;b++){
			auto&v=q[a][b];v.clear();
			for(int i=1;i<=n;i++)for(int j=1;j<=m;j++)
				v.push_back(node{(a?i:n-i+1)*(b?j:m-j+1),(i-1)<<1,(j-1)<<1});
			sort(v.begin(),v.end());
		}
	}
	pair<int,int> ask(int a,int b){
		for(auto&v=q[a][b];;){
			node u=v.back();v.pop_back();
			if(!vis[u.x][u.y])return vis[u.x][u.y]=1,make_pair(u.x,u.y);
		}
	}
}
void init(int N,int M){Solve::build(N,M);}
pair<int,int> receive_block(int TL,int TR,int BL,int BR){
	int a=TL&TR,b=a?BL:TL;
	return Solve::ask(a,b);
}
