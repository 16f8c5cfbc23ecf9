// Each header in this folder adds what it brings in with the judge's g++ 13, and no longer does with g++ 16.
#include <cassert>
#include_next <bits/stdc++.h>
