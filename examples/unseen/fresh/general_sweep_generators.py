"""Four sweeps, one from each corner, sharing the same board."""

sweeps = {}


def sweep(board, rows, cols):
    for i in rows:
        for j in cols:
            if not board[i][j]:
                board[i][j] = True
                yield (2 * i, 2 * j)


def init(N: int, M: int) -> None:
    board = [[False] * M for _ in range(N)]
    down, right = range(N), range(M)
    up, left = down[::-1], right[::-1]
    sweeps["BR"] = sweep(board, down, right)
    sweeps["BL"] = sweep(board, down, left)
    sweeps["TR"] = sweep(board, up, right)
    sweeps["TL"] = sweep(board, up, left)


def receive_block(TL: int, TR: int, BL: int, BR: int) -> tuple[int, int]:
    if not BR:
        white = "BR"
    elif not TL:
        white = "TL"
    elif not BL:
        white = "BL"
    else:
        white = "TR"
    return next(sweeps[white])
