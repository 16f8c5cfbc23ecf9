"""The row strategy, for tests to edit and to count the states of, so that the shipped file is free to change."""


class Row:
    """A row of slots, of which the columns `left` to `right` are free."""

    def __init__(self, index: int, left: int, right: int) -> None:
        self.index = index
        self.left = left
        self.right = right

    def take(self, leftmost: bool) -> tuple[int, int]:
        if leftmost:
            column = self.left
            self.left += 1
        else:
            column = self.right
            self.right -= 1
        return 2 * self.index, 2 * column

    def is_full(self) -> bool:
        return self.left > self.right


last_column: int
top: Row
bottom: Row


def init(N: int, M: int) -> None:
    global last_column, top, bottom
    last_column = M - 1
    top = Row(0, 0, last_column)
    bottom = Row(N - 1, 0, last_column)


def receive_block(TL: int, TR: int, BL: int, BR: int) -> tuple[int, int]:
    global top, bottom
    white_below = BL == 0 or BR == 0
    white_right = BR == 0 if white_below else TR == 0

    # Once only one row is unfinished, `top` alone stands for it.
    row = top if white_below or top.index == bottom.index else bottom
    move = row.take(leftmost=white_right)

    if top.is_full():
        if top.index + 1 == bottom.index:
            top = Row(bottom.index, bottom.left, bottom.right)
        else:
            top = Row(top.index + 1, 0, last_column)
    elif bottom.is_full():
        bottom = Row(bottom.index - 1, 0, last_column)
    return move


# Hints for the proof by induction. The game never calls them, and the proof checks them.


def invariant(N: int, M: int) -> bool:
    """What holds whenever a block is due."""
    return (
        0 <= top.index <= bottom.index < N and 0 <= top.left <= top.right < M and 0 <= bottom.left <= bottom.right < M
    )


def is_free(row: int, column: int) -> bool:
    """Whether a slot of the board is free."""
    if row == top.index:
        return top.left <= column <= top.right
    if row == bottom.index:
        return bottom.left <= column <= bottom.right
    return top.index < row < bottom.index
