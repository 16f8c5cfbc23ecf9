"""Four lazy sweeps over the board, one from each corner, sharing a set of occupied slots."""

from itertools import product

sweeps = {}
occupied = set()


def sweep(rows, cols):
    for slot in product(rows, cols):
        if slot not in occupied:
            occupied.add(slot)
            yield slot


def init(N, M):
    rows = range(0, 2 * N, 2)
    cols = range(0, 2 * M, 2)
    sweeps["TL"] = sweep(rows[::-1], cols[::-1])
    sweeps["TR"] = sweep(rows[::-1], cols)
    sweeps["BL"] = sweep(rows, cols[::-1])
    sweeps["BR"] = sweep(rows, cols)


def receive_block(TL, TR, BL, BR):
    tiles = {"TL": TL, "TR": TR, "BL": BL, "BR": BR}
    white = min(tiles, key=tiles.get)
    return next(sweeps[white])
