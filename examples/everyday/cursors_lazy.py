"""Four cursors sweep the rows, one from each corner. A cursor skips used slots just before it is needed."""

STEPS = {0: (-1, -1), 1: (-1, 1), 2: (1, -1), 3: (1, 1)}


def init(N, M):
    global width, used, cursors
    width = M
    used = [[False] * M for _ in range(N)]
    cursors = [(N - 1, M - 1), (N - 1, 0), (0, M - 1), (0, 0)]


def receive_block(TL, TR, BL, BR):
    white = [TL, TR, BL, BR].index(0)
    dr, dc = STEPS[white]
    row, col = cursors[white]
    while used[row][col]:
        col += dc
        if not 0 <= col < width:
            row += dr
            col = 0 if dc == 1 else width - 1
    cursors[white] = (row, col)
    used[row][col] = True
    return 2 * row, 2 * col
