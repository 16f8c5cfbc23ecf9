"""Flat bytearray of slots: find/rfind picks the row, then the end of that row."""


def init(N, M):
    global grid, W
    W = M
    grid = bytearray(N * M)


def receive_block(TL, TR, BL, BR):
    if BR == 0:
        p = grid.find(0)
    elif TL == 0:
        p = grid.rfind(0)
    elif BL == 0:
        start = grid.find(0) // W * W
        p = grid.rfind(0, start, start + W)
    else:
        start = grid.rfind(0) // W * W
        p = grid.find(0, start)
    grid[p] = 1
    r, c = divmod(p, W)
    return 2 * r, 2 * c
