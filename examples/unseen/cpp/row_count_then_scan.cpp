// Finds the first non-full row from the top or bottom using counts, then scans that row for a free slot.
#include "tiling.h"
#include <stdio.h>
#include <string.h>

#define MAX 128

int rows, cols;
int cnt[MAX];
char board[MAX][MAX];

void init(int N, int M) {
  rows = N;
  cols = M;
  memset(cnt, 0, sizeof(cnt));
  memset(board, 0, sizeof(board));
}

std::pair<int, int> place(int i, int di, int j, int dj) {
  while (cnt[i] == cols)
    i += di;
  while (board[i][j])
    j += dj;
  board[i][j] = 1;
  cnt[i]++;
  return std::make_pair(2 * i, 2 * j);
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
  int mask = TL * 8 + TR * 4 + BL * 2 + BR;

  /* blacken spare tiles until one white is left */
  while (__builtin_popcount(mask) < 3)
    mask |= mask + 1;

  switch (mask) {
    case 14: return place(0, 1, 0, 1);
    case 13: return place(0, 1, cols - 1, -1);
    case 11: return place(rows - 1, -1, 0, 1);
    default: return place(rows - 1, -1, cols - 1, -1);
  }
}
