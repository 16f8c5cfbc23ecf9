"""Fill the leftmost and rightmost open columns from both ends, keeping the counters in lists of two."""


def init(N, M):
    global height, column, low, high
    height = N
    column = [0, M - 1]
    low = [0, 0]
    high = [N - 1, N - 1]


def receive_block(TL, TR, BL, BR):
    side = 0 if TR == 0 or BR == 0 else 1
    lower_tile = BR if side == 0 else BL
    if column[0] == column[1]:
        low[side] = max(low)
        high[side] = min(high)

    col = column[side]
    if lower_tile == 0:
        row = low[side]
        low[side] += 1
    else:
        row = high[side]
        high[side] -= 1

    if low[side] > high[side]:
        column[side] += 1 if side == 0 else -1
        low[side], high[side] = 0, height - 1
    return 2 * row, 2 * col
