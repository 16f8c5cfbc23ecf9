def init(N, M):
    global width, turn, left
    width, turn, left = M, 0, 0


def receive_block(TL, TR, BL, BR):
    global turn, left
    row, taken = divmod(turn, width)
    turn += 1
    if taken == 0:
        left = 0
    if TL or BL:
        left += 1
        return 2 * row, 2 * left - 2
    return 2 * row, 2 * (width - 1 - (taken - left))
