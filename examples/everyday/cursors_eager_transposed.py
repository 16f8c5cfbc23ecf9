"""Four cursors sweep the columns, one from each corner. After every move, all of them advance to a free slot."""

STEPS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]


def init(N, M):
    global height, width, used, cursors
    height, width = N, M
    used = [[False] * M for _ in range(N)]
    cursors = [[N - 1, M - 1], [N - 1, 0], [0, M - 1], [0, 0]]


def receive_block(TL, TR, BL, BR):
    row, col = cursors[[TL, TR, BL, BR].index(0)]
    used[row][col] = True
    for cursor, (dr, dc) in zip(cursors, STEPS):
        while 0 <= cursor[1] < width and used[cursor[0]][cursor[1]]:
            cursor[0] += dr
            if cursor[0] in (-1, height):
                cursor[0] -= dr * height
                cursor[1] += dc
    return 2 * row, 2 * col
