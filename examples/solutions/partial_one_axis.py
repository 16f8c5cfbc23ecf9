"""Sends top-heavy blocks to the top of the board and the others to the bottom. It never looks at left and right, so
two black sides can meet within a row.

Wins subtasks: 1 3
"""

from collections import deque

free = deque()


def init(N, M):
    for r in range(0, 2 * N, 2):
        for c in range(0, 2 * M, 2):
            free.append((r, c))


def receive_block(TL, TR, BL, BR):
    if TL + TR > BL + BR:
        return free.popleft()
    return free.pop()
