"""Four cursors sweep a board with a border round it. A cursor that meets the border starts the next row."""

FREE, USED, BORDER = 0, 1, 2


def init(N, M):
    global width, grid, cursor_row, cursor_col
    width = M
    grid = [[BORDER] * (M + 2) for _ in range(N + 2)]
    for row in range(1, N + 1):
        for col in range(1, M + 1):
            grid[row][col] = FREE
    cursor_row = [1, 1, N, N]
    cursor_col = [1, M, 1, M]


def receive_block(TL, TR, BL, BR):
    corner = (BR, BL, TR, TL).index(0)
    dr = 1 if corner < 2 else -1
    dc = 1 if corner % 2 == 0 else -1
    row, col = cursor_row[corner], cursor_col[corner]
    while grid[row][col] != FREE:
        if grid[row][col] == BORDER:
            row += dr
            col -= dc * width
        else:
            col += dc
    grid[row][col] = USED
    cursor_row[corner], cursor_col[corner] = row, col
    return 2 * row - 2, 2 * col - 2
