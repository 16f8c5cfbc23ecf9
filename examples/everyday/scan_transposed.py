"""Store the board by columns. Find the outermost column with room, then its first or last free slot."""


def init(N, M):
    global columns
    columns = [[True] * N for _ in range(M)]


def receive_block(TL, TR, BL, BR):
    if TR == 0 or BR == 0:
        order, from_top = range(len(columns)), BR == 0
    else:
        order, from_top = reversed(range(len(columns))), BL == 0
    for col in order:
        if any(columns[col]):
            break
    else:
        raise RuntimeError("the board is full")
    free = columns[col]
    row = free.index(True) if from_top else max(index for index, is_free in enumerate(free) if is_free)
    free[row] = False
    return 2 * row, 2 * col
