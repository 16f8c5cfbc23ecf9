"""Scan row by row from the corner opposite a white tile, and take the first free slot."""

import math
import sys


def init(N, M):
    global height, width, used
    height, width = N, M
    used = [[False] * M for _ in range(N)]


def receive_block(TL, TR, BL, BR):
    white = (TL, TR, BL, BR).index(0)
    rows = range(height) if white >= 2 else range(height - 1, -1, -1)
    cols = range(width) if white % 2 == 1 else range(width - 1, -1, -1)
    for row in rows:
        for col in cols:
            if not used[row][col]:
                used[row][col] = True
                return 2 * row, 2 * col
    raise RuntimeError("the board is full")
