"""The row strategy as a coroutine, with all its state in a generator's local variables. It has no fault.

Wins subtasks: 1 2 3 4 5
"""

player = None


def play(n, m):
    low, high = [0] * n, [m - 1] * n
    top, bottom = 0, n - 1
    move = None
    while True:
        _, tr, bl, br = yield move
        row, right_tile = (bottom, tr) if bl and br else (top, br)
        if right_tile == 0:
            move = 2 * row, 2 * low[row]
            low[row] += 1
        else:
            move = 2 * row, 2 * high[row]
            high[row] -= 1
        if low[row] > high[row]:
            if row == top:
                top += 1
            else:
                bottom -= 1


def init(N, M):
    global player
    player = play(N, M)
    next(player)


def receive_block(TL, TR, BL, BR):
    return player.send((TL, TR, BL, BR))
