# Cells in column order in a deque: black on the left takes the first, otherwise the last.
# Wins subtasks: 1, 3
from collections import deque

free = deque()


def init(N, M):
    global free
    free = deque((2 * r, 2 * c) for c in range(M) for r in range(N))


def receive_block(TL, TR, BL, BR):
    if TL or BL:
        return free.popleft()
    return free.pop()
