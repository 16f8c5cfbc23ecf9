#include <bits/stdc++.h>
using namespace std;
int n, m, lo, hi, seen[16], blacks, balance, perrow[100], t; long long sum;
void init(int N, int M) { n = N; m = M; hi = N * M - 1; }
pair<int,int> receive_block(int TL, int TR, int BL, int BR) {
  seen[TL * 8 + TR * 4 + BL * 2 + BR]++;
  blacks += 2 * TL + 3 * BR; balance += TL - BR;
  int k;
  if (TL) k = lo++; else if (BR) k = hi--; else k = (t++ % 2) ? lo++ : hi--;
  perrow[k / m]++;
  sum += k;
  return {k / m * 2, k % m * 2};
}
