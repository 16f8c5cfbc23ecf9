# Up to two black tiles: three sweeps that skip used cells (front, back, and one for the diagonal).
# Three black tiles: one sweep per quadrant.
# Wins subtasks: 1, 2, 3, 4
from itertools import product

used = set()
sweeps = {}


def sweep(rows, cols):
    for cell in product(rows, cols):
        if cell not in used:
            used.add(cell)
            yield cell


def init(N, M):
    used.clear()
    rs, cs = range(0, 2 * N, 2), range(0, 2 * M, 2)
    sweeps["front"] = sweep(rs, cs)
    sweeps["back"] = sweep(rs[::-1], cs[::-1])
    sweeps["diag"] = sweep(rs, cs[::-1])
    h, w = N // 2, M // 2
    sweeps[0] = sweep(rs[h:], cs[w:])
    sweeps[1] = sweep(rs[h:], cs[:w])
    sweeps[2] = sweep(rs[:h], cs[w:])
    sweeps[3] = sweep(rs[:h], cs[:w])


def receive_block(TL, TR, BL, BR):
    tiles = [TL, TR, BL, BR]
    if sum(tiles) == 3:
        name = tiles.index(0)
    elif TL and BR:
        name = "diag"
    elif BR:
        name = "back"
    else:
        name = "front"
    return next(sweeps[name], None) or next(sweeps["front"])
