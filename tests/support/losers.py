"""Strategies that lose on 2 x 3, each in its own way. All can be translated, so every engine can face them."""

from tests.support import edited, python

FIRST_SAFE_SLOT = python(
    """
    # Takes the first slot that does not lose at once. Boards are bit sets, with a border of white cells.
    def init(N, M):
        global rows, columns, black, taken
        rows, columns, black, taken = N, M, 0, 0

    def is_black(board, y, x):
        return 0 <= y < 4 and 0 <= x < 6 and board // weight(y, x) % 2 == 1

    def weight(y, x):
        return (1, 64, 4096, 262144)[y] * (1, 2, 4, 8, 16, 32)[x]

    def painted(y, x, tiles):
        return black + weight(y, x) * (tiles[0] + 2 * tiles[1] + 64 * tiles[2] + 128 * tiles[3])

    def window(board, y, x):
        return domino(board, y, x) and domino(board, y + 1, x)

    def domino(board, y, x):
        return is_black(board, y, x) and is_black(board, y, x + 1)

    def is_free(y, x):
        return y < 2 * rows and x < 2 * columns and not is_black(taken, y, x)

    def is_safe(y, x, tiles):
        board = painted(y, x, tiles)
        beside = window(board, y, x - 1) or window(board, y, x + 1)
        across = window(board, 1, x - 1) or window(board, 1, x) or window(board, 1, x + 1)
        return is_free(y, x) and not (beside or across)

    def take(y, x, tiles):
        global black, taken
        black, taken = painted(y, x, tiles), taken + weight(y, x)
        return y, x

    def receive_block(TL, TR, BL, BR):
        t = TL, TR, BL, BR
        if is_safe(0, 0, t): return take(0, 0, t)
        if is_safe(0, 2, t): return take(0, 2, t)
        if is_safe(0, 4, t): return take(0, 4, t)
        if is_safe(2, 0, t): return take(2, 0, t)
        if is_safe(2, 2, t): return take(2, 2, t)
        return take(2, 4, t)
    """
)

MOVE = "return 2 * self.index, 2 * column"

LOSERS = {
    "first slot that does not lose at once": FIRST_SAFE_SLOT,
    "top and bottom only": edited("leftmost=white_right", "leftmost=True"),
    "left and right only": edited("if white_below or top.index == bottom.index else", "if True else"),
    "wrong when the last two rows meet": edited("bottom.left, bottom.right)", "0, last_column)"),
    "a forgotten colouring": edited("BL == 0 or BR == 0", "BR == 0"),
    "odd slot": edited(MOVE, MOVE + " + (column == 2)"),
    "outside slot": edited(MOVE, "return 2 * self.index, 2 * column - 6 * (column == 2)"),
    "repeated slot": edited("self.right -= 1", "self.right -= 0"),
    "raises": edited("    return move", "    assert TL or TR or BL or BR or top.index == 0\n    return move"),
    "divides by zero": edited("    return move", "    return move[0], move[1] + 0 // (top.left - 2)"),
    "raises in init": edited("last_column = M - 1", "last_column = (M - 1, M)[N]"),
    "returns nothing": edited("    return move", "    if TL or BR:\n        return move"),
}

# Right for subtask 2 alone, on 2 x 2.
QUADRANTS = python(
    """
    def init(N, M):
        pass

    def receive_block(TL, TR, BL, BR):
        return 2 * (not (TL and TR)), 2 * (not (TL and BL))
    """
)
