"""The empty part of the board is a deque of columns, each a deque of slots.

Pop from the ends so that a white tile of the block faces what is still empty,
both horizontally and vertically.
"""

from collections import deque

columns = deque()


def init(N, M):
    columns.clear()
    for c in range(M):
        columns.append(deque((2 * r, 2 * c) for r in range(N)))


def receive_block(TL, TR, BL, BR):
    if TR == 0 or BR == 0:
        # White on the right: use the leftmost column.
        side, white_below = 0, BR == 0
    else:
        side, white_below = -1, BL == 0

    column = columns[side]
    slot = column.popleft() if white_below else column.pop()
    if not column:
        del columns[side]
    return slot
