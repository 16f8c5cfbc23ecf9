"""List the open rows as (row, left, right) in cell coordinates, and drop a row as soon as it is full."""


def init(N, M):
    global rows
    rows = []
    for row in range(0, 2 * N, 2):
        rows.append((row, 0, 2 * M - 2))


def receive_block(TL, TR, BL, BR):
    white = [TL, TR, BL, BR].index(0)
    end = -1 if white < 2 else 0
    row, left, right = rows[end]
    if white in (1, 3):
        col = left
        rows[end] = (row, left + 2, right)
    else:
        col = right
        rows[end] = (row, left, right - 2)
    if left == right:
        rows.pop(end)
    return row, col
