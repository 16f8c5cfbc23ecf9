"""Always scan from the top left, but through a mirror that puts a white tile at the bottom right.
Negative indices do the mirroring."""


def init(N, M):
    global board
    board = [[None] * M for _ in range(N)]


def receive_block(TL, TR, BL, BR):
    height, width = len(board), len(board[0])
    flip_rows = BL == 1 and BR == 1
    flip_cols = (TR if flip_rows else BR) == 1
    for i in range(height):
        row = -1 - i if flip_rows else i
        for j in range(width):
            col = -1 - j if flip_cols else j
            if board[row][col] is None:
                board[row][col] = (TL, TR, BL, BR)
                return 2 * (row % height), 2 * (col % width)
    raise RuntimeError("the board is full")
