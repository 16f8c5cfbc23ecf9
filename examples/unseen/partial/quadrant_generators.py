# One generator of positions for each of the four three-black blocks; the white tile points to the middle.
# Wins subtasks: 2
from itertools import product

spots = {}


def init(N, M):
    top, bottom = range(0, N, 2), range(N, 2 * N, 2)
    left, right = range(0, M, 2), range(M, 2 * M, 2)
    spots[1, 1, 1, 0] = product(top, left)
    spots[1, 1, 0, 1] = product(top, right)
    spots[1, 0, 1, 1] = product(bottom, left)
    spots[0, 1, 1, 1] = product(bottom, right)


def receive_block(TL, TR, BL, BR):
    return next(spots[TL, TR, BL, BR])
