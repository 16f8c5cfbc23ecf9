"""Take the free slot nearest to the corner opposite a white tile, and log each move to standard error."""

import sys


def init(N, M):
    global free, corners
    free = set()
    for row in range(N):
        for col in range(M):
            free.add((row, col))
    corners = [(N - 1, M - 1), (N - 1, 0), (0, M - 1), (0, 0)]


def receive_block(TL, TR, BL, BR):
    corner_row, corner_col = corners[[TL, TR, BL, BR].index(0)]

    def distance(slot):
        return abs(slot[0] - corner_row) + abs(slot[1] - corner_col), slot

    row, col = min(free, key=distance)
    free.discard((row, col))
    print("placed at", row, col, file=sys.stderr)
    return 2 * row, 2 * col
