from collections import deque

cols = deque()


def init(N, M):
    cols.clear()
    for c in range(M):
        cols.append(deque((2 * r, 2 * c) for r in range(N)))


def receive_block(TL, TR, BL, BR):
    # white on the left -> rightmost column, otherwise leftmost
    if TL == 0 or BL == 0:
        side, top = -1, TL
    else:
        side, top = 0, TR
    col = cols[side]
    # white on top -> lowest free spot, otherwise highest
    pos = col.pop() if top == 0 else col.popleft()
    if not col:
        del cols[side]
    return pos
