"""Keep the free slots in cell coordinates. Take the one farthest from a white tile's side, by column and then row."""

SIGNS = {0: (1, 1), 1: (1, -1), 2: (-1, 1), 3: (-1, -1)}


def init(N, M):
    global free
    free = {(row, col) for row in range(0, 2 * N, 2) for col in range(0, 2 * M, 2)}


def receive_block(TL, TR, BL, BR):
    white = max(index for index, tile in enumerate((TL, TR, BL, BR)) if tile == 0)
    row_sign, col_sign = SIGNS[white]
    cell = max(free, key=lambda slot: (col_sign * slot[1], row_sign * slot[0]))
    free.remove(cell)
    return cell
