// Three black tiles: a queue of slots per quadrant. One black tile: the two ends of a column-major deque.
// Wins subtasks: 1, 2, 3
#include "tiling.h"
#include <deque>
#include <vector>
using namespace std;
typedef pair<int,int> pii;
#define rep(i,n) for(int i=0;i<(n);i++)

deque<pii> dq;
vector<pii> quad[4];

void init(int N, int M){
	dq.clear();
	rep(k,4) quad[k].clear();
	rep(j,M) rep(i,N){
		dq.push_back({2*i,2*j});
		quad[(i<N/2)*2+(j<M/2)].push_back({2*i,2*j});
	}
}

pii receive_block(int TL, int TR, int BL, int BR){
	pii p;
	if(TL+TR+BL+BR==3){
		int k=!TL?0:!TR?1:!BL?2:3;
		if(quad[k].empty()) return {0,0};
		p=quad[k].back(); quad[k].pop_back();
	}
	else if(TL||BL){ p=dq.front(); dq.pop_front(); }
	else{ p=dq.back(); dq.pop_back(); }
	return p;
}
