// Number the slots row by row. Black in the top half takes the first free slot, otherwise the last.
// Wins subtasks: 1, 3
#include "tiling.h"
#include <utility>

static int lo, hi, width;

void init(int N, int M) {
  lo = 0;
  hi = N * M - 1;
  width = M;
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
  int id = (TL + TR > 0) ? lo++ : hi--;
  return {id / width * 2, id % width * 2};
}
