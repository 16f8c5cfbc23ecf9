// One ordered set of free slots: picks the first or last row in it, then an end of that row by lower_bound.
#include <bits/stdc++.h>
#include "tiling.h"
using namespace std;
typedef long long ll;
typedef pair<int,int> ii;
const int INF = 1e9;

set<ii> s;

void init(int N, int M)
{
    s.clear();
    for(int i = 0; i < N; i++)
        for(int j = 0; j < M; j++)
            s.insert(ii(2*i, 2*j));
}

ii receive_block(int TL, int TR, int BL, int BR)
{
    set<ii>::iterator it;
    if(!BR) it = s.begin();
    else if(!TL) it = prev(s.end());
    else if(!BL)
    {
        int row = s.begin()->first;
        it = prev(s.lower_bound(ii(row, INF)));
    }
    else
    {
        int row = s.rbegin()->first;
        it = s.lower_bound(ii(row, -INF));
    }
    ii ans = *it;
    s.erase(it);
    //cerr << ans.first << " " << ans.second << endl;
    return ans;
}
