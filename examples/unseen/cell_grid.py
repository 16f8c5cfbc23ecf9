"""Draw the real tiles on the full grid; fill the first or last column that still has room."""

EMPTY = -1


def init(N, M):
    global grid, height, width, space
    height = 2 * N
    width = 2 * M
    grid = [[EMPTY] * width for _ in range(height)]
    space = [height] * width


def receive_block(TL, TR, BL, BR):
    open_cols = [c for c in range(0, width, 2) if space[c] > 0]
    if TL + BL < 2:
        # something white on the left side, so go right
        col = open_cols[-1]
        white_on_top = TL == 0
    else:
        col = open_cols[0]
        white_on_top = TR == 0

    candidates = list(range(0, height, 2))
    if white_on_top:
        candidates.reverse()
    for row in candidates:
        if grid[row][col] == EMPTY:
            break

    grid[row][col] = TL
    grid[row][col + 1] = TR
    grid[row + 1][col] = BL
    grid[row + 1][col + 1] = BR
    space[col] -= 2
    space[col + 1] -= 2
    return row, col
