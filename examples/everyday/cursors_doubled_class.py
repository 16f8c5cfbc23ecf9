"""Each corner owns a cursor object that walks the rows in cell coordinates, two cells at a time."""


class Cursor:
    def __init__(self, row, row_step, first_col, last_col):
        self.row = row
        self.col = first_col
        self.row_step = row_step
        self.first_col = first_col
        self.last_col = last_col

    def advance(self):
        if self.col == self.last_col:
            self.row += self.row_step
            self.col = self.first_col
        else:
            self.col += 2 if self.col < self.last_col else -2


def init(N, M):
    global taken, cursors
    bottom, right = 2 * N - 2, 2 * M - 2
    taken = [[False] * (2 * M) for _ in range(2 * N)]
    cursors = [
        Cursor(bottom, -2, right, 0),
        Cursor(bottom, -2, 0, right),
        Cursor(0, 2, right, 0),
        Cursor(0, 2, 0, right),
    ]


def receive_block(TL, TR, BL, BR):
    cursor = next(candidate for candidate, tile in zip(cursors, (TL, TR, BL, BR)) if tile == 0)
    while taken[cursor.row][cursor.col]:
        cursor.advance()
    taken[cursor.row][cursor.col] = True
    return cursor.row, cursor.col
