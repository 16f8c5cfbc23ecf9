// Works in cell coordinates: the leftmost and rightmost open columns are filled from the top and the bottom.
#include "tiling.h"
#include <cassert>
#include <cstdlib>
#include <utility>

namespace {
enum Corner { NW, SW, NE, SE, NONE };
int height;
int leftCol, rightCol;
int nextRow[4];

Corner opposite_of_white(int tl, int tr, int bl, int br) {
	if (tl == 0) return SE;
	if (tr == 0) return SW;
	if (bl == 0) return NE;
	if (br == 0) return NW;
	return NONE;
}
}  // namespace

void init(int N, int M) {
	height = 2 * N;
	leftCol = 0;
	rightCol = 2 * M - 2;
	nextRow[NW] = nextRow[NE] = 0;
	nextRow[SW] = nextRow[SE] = height - 2;
}

std::pair<int, int> receive_block(int TL, int TR, int BL, int BR) {
	assert(leftCol <= rightCol);
	Corner c = opposite_of_white(TL, TR, BL, BR);
	// one column left: only the west counters are kept
	if (leftCol == rightCol && c == NE) c = NW;
	if (leftCol == rightCol && c == SE) c = SW;

	std::pair<int, int> ans;
	switch (c) {
	case NW:
		ans = std::make_pair(nextRow[NW], leftCol);
		nextRow[NW] += 2;
		break;
	case SW:
		ans = std::make_pair(nextRow[SW], leftCol);
		nextRow[SW] -= 2;
		break;
	case NE:
		ans = std::make_pair(nextRow[NE], rightCol);
		nextRow[NE] += 2;
		break;
	case SE:
		ans = std::make_pair(nextRow[SE], rightCol);
		nextRow[SE] -= 2;
		break;
	default:
		exit(1);
	}

	if (nextRow[NW] > nextRow[SW]) {
		leftCol += 2;
		if (leftCol == rightCol) {
			nextRow[NW] = nextRow[NE];
			nextRow[SW] = nextRow[SE];
		} else {
			nextRow[NW] = 0;
			nextRow[SW] = height - 2;
		}
	} else if (nextRow[NE] > nextRow[SE]) {
		rightCol -= 2;
		nextRow[NE] = 0;
		nextRow[SE] = height - 2;
	}
	return ans;
}
