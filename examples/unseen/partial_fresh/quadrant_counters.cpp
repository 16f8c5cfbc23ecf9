// One quadrant per kind of block, so that the white tile always faces the centre.
// Wins subtasks: 2
#include "tiling.h"
#include <utility>

static int n;
static int cnt[4];

void init(int N, int M)
{
	n = N;
	for (int i = 0; i < 4; i++)
		cnt[i] = 0;
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR)
{
	int q = 3;
	if (!BR) q = 0;
	else if (!BL) q = 1;
	else if (!TR) q = 2;
	int half = (n + 1) / 2;
	int k = cnt[q]++;
	int r = k / half + (q / 2) * half;
	int c = k % half + (q % 2) * half;
	return std::make_pair(2 * r, 2 * c);
}
