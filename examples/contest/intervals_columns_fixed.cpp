// Columns, 1-indexed: a[j] and b[j] are the first and last free rows of column j. Use the outermost open column.
#include "tiling.h"
#include<bits/stdc++.h>
#define mp make_pair
using namespace std;
const int MAXN=105;
static int n,m,p,q,a[MAXN],b[MAXN];
void init(int N,int M)
{
	n=N,m=M,p=1,q=m;
	fill(a+1,a+m+1,1);
	fill(b+1,b+m+1,n);
}
pair<int,int> receive_block(int TL,int TR,int BL,int BR)
{
	int x,y;
	if(!TR||!BR)
	{
		y=p;
		x=BR?b[y]--:a[y]++;
		p+=a[y]>b[y];
	}
	else
	{
		y=q;
		x=BL?b[y]--:a[y]++;
		q-=a[y]>b[y];
	}
	return mp(2*x-2,2*y-2);
}
