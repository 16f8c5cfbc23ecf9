# Two rows only: number the cells column by column and fill from the end the black tile points to.
# Wins subtasks: 1
a = 0
b = 0


def init(N, M):
    global a, b
    a = 0
    b = 2 * M - 1


def receive_block(TL, TR, BL, BR):
    global a, b
    if TL == 1 or BL == 1:
        x = a
        a += 1
    else:
        x = b
        b -= 1
    return (x % 2 * 2, x // 2 * 2)
