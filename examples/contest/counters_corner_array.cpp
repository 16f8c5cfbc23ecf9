// cnt[k] is how many blocks went into the current outer row from corner k.
// In the last row the counts of the two corners on a side add up.
#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
typedef pair<int,int> pii;
#define rep(i,n) for(int i=0;i<(int)(n);i++)
#define all(v) (v).begin(),(v).end()
#define pb push_back
#define fi first
#define se second
template<class T> bool chmin(T&a,const T&b){if(b<a){a=b;return true;}return false;}
template<class T> bool chmax(T&a,const T&b){if(a<b){a=b;return true;}return false;}
const ll INF=1LL<<60;
mt19937 rng(chrono::steady_clock::now().time_since_epoch().count());

int H,W;
int cnt[4],done[2];

void init(int N,int M){
  H=N;W=M;
  memset(cnt,0,sizeof(cnt));
  done[0]=done[1]=0;
}

pii receive_block(int TL,int TR,int BL,int BR){
  int k=(BR==0?0:BL==0?1:TR==0?2:3);
  int s=k>>1;
  bool last=(done[0]+done[1]==H-1);
  int off=cnt[k]+(last?cnt[k^2]:0);
  pii res;
  res.fi=(s?H-1-done[1]:done[0]);
  res.se=(k&1?W-1-off:off);
  cnt[k]++;
  if(!last&&cnt[k]+cnt[k^1]==W){
    cnt[k]=cnt[k^1]=0;
    done[s]++;
  }
  res.fi*=2;res.se*=2;
  return res;
}
