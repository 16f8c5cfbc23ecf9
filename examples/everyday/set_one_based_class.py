"""Number the slots from 1, and take the free one that spans the smallest rectangle with a corner of the board.
The corner is the one opposite a white tile."""


class Board:
    def __init__(self, height, width):
        self.height = height
        self.width = width
        self.free = {(row, col) for row in range(1, height + 1) for col in range(1, width + 1)}

    def area(self, slot, from_top, from_left):
        row, col = slot
        rows = row if from_top else self.height + 1 - row
        cols = col if from_left else self.width + 1 - col
        return rows * cols

    def take(self, from_top, from_left):
        best = min(self.free, key=lambda slot: (self.area(slot, from_top, from_left), slot))
        self.free.discard(best)
        return best


def init(N, M):
    global board
    board = Board(N, M)


def receive_block(TL, TR, BL, BR):
    from_top = BL == 0 or BR == 0
    from_left = (BR if from_top else TR) == 0
    row, col = board.take(from_top, from_left)
    return 2 * (row - 1), 2 * (col - 1)
