"""Number rows and columns from 1. The free slots of a row lie strictly between its two walls."""


def init(N, M):
    global left_wall, right_wall
    left_wall = [0] * (N + 1)
    right_wall = [1] + [M + 1] * N  # Row 0 has no room.


def receive_block(TL, TR, BL, BR):
    open_rows = [row for row, (left, right) in enumerate(zip(left_wall, right_wall)) if right - left > 1]
    assert open_rows, "the board is full"
    if TL == 0 or TR == 0:
        row, right_tile = max(open_rows), TR
    else:
        row, right_tile = min(open_rows), BR
    if right_tile == 0:
        left_wall[row] += 1
        col = left_wall[row]
    else:
        right_wall[row] -= 1
        col = right_wall[row]
    return 2 * (row - 1), 2 * (col - 1)
