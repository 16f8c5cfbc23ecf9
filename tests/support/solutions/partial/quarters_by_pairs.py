def init(N, M):
    global half, row, column
    half, row, column = N // 2, [0] * 4, [0] * 4


def receive_block(TL, TR, BL, BR):
    k = [BR, BL, TR, TL].index(0)
    r, c = k // 2 * half + row[k], k % 2 * half + column[k]
    column[k] += 1
    if column[k] == half:
        column[k] = 0
        row[k] += 1
    return 2 * r, 2 * c
