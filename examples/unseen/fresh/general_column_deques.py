from collections import deque

columns = deque()


def init(N, M):
    columns.clear()
    for c in range(M):
        columns.append(deque((2 * r, 2 * c) for r in range(N)))


def receive_block(TL, TR, BL, BR):
    # White on the left -> rightmost open column, otherwise the leftmost.
    # Inside the column, white on top -> lowest slot, otherwise the highest.
    if TL == 0 or BL == 0:
        side, upper = -1, TL
    else:
        side, upper = 0, TR
    col = columns[side]
    pos = col.pop() if upper == 0 else col.popleft()
    if not col:
        del columns[side]
    return pos
