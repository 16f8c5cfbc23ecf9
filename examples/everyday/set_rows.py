"""Keep a set of free slots. Take the extreme one, by row and then by column, on the side away from a white tile."""


def init(N, M):
    global free
    free = {(row, col) for row in range(N) for col in range(M)}


def receive_block(TL, TR, BL, BR):
    if BR == 0:
        row, col = min(free)
    elif BL == 0:
        row, col = min(free, key=lambda slot: (slot[0], -slot[1]))
    elif TR == 0:
        row, col = max(free, key=lambda slot: (slot[0], -slot[1]))
    else:
        row, col = max(free)
    free.remove((row, col))
    return 2 * row, 2 * col
