"""The row strategy on a deque of rows, each with a deque of its free columns. It has no fault.

Wins subtasks: 1 2 3 4 5
"""

from collections import deque


class Row:
    def __init__(self, index, width):
        self.index = index
        self.free = deque(range(width))

    def take(self, left):
        column = self.free.popleft() if left else self.free.pop()
        return 2 * self.index, 2 * column


class Grid:
    def __init__(self, height, width):
        self.rows = deque(Row(i, width) for i in range(height))

    def take(self, top, left):
        end = 0 if top else -1
        move = self.rows[end].take(left)
        if not self.rows[end].free:
            del self.rows[end]
        return move


grid = None


def init(N, M):
    global grid
    grid = Grid(N, M)


def receive_block(TL, TR, BL, BR):
    white = [TL, TR, BL, BR].index(0)
    return grid.take(top=white >= 2, left=white % 2 == 1)
