# Fill the outermost open columns from both ends; a black side of a block is turned to the matching wall.
# Wins subtasks: 1, 3, 4
from collections import deque

cols = deque()


def init(N, M):
    cols.clear()
    for j in range(M):
        cols.append(deque((2 * i, 2 * j) for i in range(N)))


def receive_block(TL, TR, BL, BR):
    if TL and TR:
        side, end = 0, 0
    elif BL and BR:
        side, end = 0, -1
    elif TR and BR:
        side, end = -1, 0
    elif BR:
        side, end = (0, -1) if TL else (-1, -1)
    elif TR and not BL:
        side, end = -1, 0
    else:
        side, end = 0, 0
    col = cols[side]
    cell = col[end]
    del col[end]
    if not col:
        del cols[side]
    return cell
