// A map from each unfinished row to its set of free columns; blocks go to an extreme row and an extreme column.
#include "tiling.h"
#include <bits/stdc++.h>
using namespace std;

#define int long long
#define endl '\n'
#define forn(i,n) for(int i=0;i<(n);++i)

map<int, set<int>> libre;

void init(signed N, signed M) {
	libre.clear();
	forn(i,N) forn(j,M) libre[i].insert(j);
}

pair<signed, signed> receive_block(signed TL, signed TR, signed BL, signed BR) {
	int f, c;
	if (TL + TR < 2) {
		f = libre.rbegin()->first;
		c = TL ? *libre[f].begin() : *libre[f].rbegin();
	} else {
		f = libre.begin()->first;
		c = BL ? *libre[f].begin() : *libre[f].rbegin();
	}
	libre[f].erase(c);
	if (libre[f].empty()) libre.erase(f);
	return {(signed)(2*f), (signed)(2*c)};
}
