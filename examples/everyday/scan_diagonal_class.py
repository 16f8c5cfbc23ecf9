"""Scan the diagonals outwards from the corner opposite a white tile, and take the first free slot."""


class Board:
    def __init__(self, height, width):
        self.height = height
        self.width = width
        self.used = [[False] * width for _ in range(height)]

    def place(self, from_top, from_left):
        for distance in range(self.height + self.width - 1):
            for i in range(min(distance + 1, self.height)):
                j = distance - i
                if j >= self.width:
                    continue
                row = i if from_top else self.height - 1 - i
                col = j if from_left else self.width - 1 - j
                if not self.used[row][col]:
                    self.used[row][col] = True
                    return 2 * row, 2 * col
        raise RuntimeError("the board is full")


board = None


def init(N, M):
    global board
    board = Board(N, M)


def receive_block(TL, TR, BL, BR):
    in_bottom, in_right = divmod([TL, TR, BL, BR].index(0), 2)
    return board.place(from_top=in_bottom == 1, from_left=in_right == 1)
