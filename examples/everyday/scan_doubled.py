"""Keep a flag for every cell, and scan the even coordinates from the corner opposite a white tile."""


def init(N, M):
    global covered, rows, cols, rows_up, cols_back
    covered = [[0] * (2 * M) for _ in range(2 * N)]
    rows, rows_up = range(0, 2 * N, 2), range(2 * N - 2, -1, -2)
    cols, cols_back = range(0, 2 * M, 2), range(2 * M - 2, -1, -2)


def first_free(row_order, col_order):
    return next((row, col) for row in row_order for col in col_order if not covered[row][col])


def receive_block(TL, TR, BL, BR):
    if BR == 0:
        row, col = first_free(rows, cols)
    elif BL == 0:
        row, col = first_free(rows, cols_back)
    elif TR == 0:
        row, col = first_free(rows_up, cols)
    else:
        row, col = first_free(rows_up, cols_back)
    for dr, dc in [(0, 0), (0, 1), (1, 0), (1, 1)]:
        covered[row + dr][col + dc] = 1
    return row, col
