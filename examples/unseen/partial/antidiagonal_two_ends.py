# Sort slots by row + column. Blocks with a black TL take the smallest, all others the largest,
# so a black TL never ends up diagonally after a black BR.
# Wins subtasks: 1, 3
from collections import deque


def init(N, M):
    global q
    q = deque(sorted(((2 * i, 2 * j) for i in range(N) for j in range(M)), key=sum))


def receive_block(TL, TR, BL, BR):
    return q.popleft() if TL else q.pop()
