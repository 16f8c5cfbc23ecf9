"""A deque of rows, each a deque of free slots; pop from the end away from the white tile."""

from collections import deque

rows = deque()


def init(N, M):
    for i in range(N):
        rows.append(deque((2 * i, 2 * j) for j in range(M)))


def receive_block(TL, TR, BL, BR):
    if TL and TR:
        row = rows[0]
        pos = row.popleft() if BL else row.pop()
        if not row:
            rows.popleft()
    else:
        row = rows[-1]
        pos = row.popleft() if TL else row.pop()
        if not row:
            rows.pop()
    return pos
