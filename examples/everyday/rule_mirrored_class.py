"""Go backwards from the bottom right corner, and take the first slot that obeys the corner rule."""


class Board:
    def __init__(self, height, width):
        self.height = height
        self.width = width
        self.filled = set()

    def is_blocked(self, row, col):
        return row in (-1, self.height) or col in (-1, self.width) or (row, col) in self.filled

    def place(self, dr, dc):
        for row in reversed(range(self.height)):
            for col in reversed(range(self.width)):
                if (row, col) in self.filled:
                    continue
                if self.is_blocked(row + dr, col) and self.is_blocked(row, col + dc):
                    self.filled.add((row, col))
                    return 2 * row, 2 * col
        raise RuntimeError("no slot obeys the corner rule")


def init(N, M):
    global board
    board = Board(N, M)


def receive_block(TL, TR, BL, BR):
    if BR == 0:
        return board.place(-1, -1)
    if BL == 0:
        return board.place(-1, 1)
    if TR == 0:
        return board.place(1, -1)
    return board.place(1, 1)
