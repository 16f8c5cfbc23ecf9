n = m = 0
lo = hi = 0
top = []  # blocks stacked from the top of each column
bot = []  # and from the bottom


def init(N, M):
    global n, m, lo, hi, top, bot
    n, m = N, M
    lo, hi = 0, m - 1
    top = [0] * m
    bot = [0] * m


def receive_block(TL, TR, BL, BR):
    global lo, hi
    if TL == 0:
        c, down = hi, True
    elif TR == 0:
        c, down = lo, True
    elif BL == 0:
        c, down = hi, False
    else:
        c, down = lo, False

    if down:
        bot[c] += 1
        r = n - bot[c]
    else:
        r = top[c]
        top[c] += 1

    if top[c] + bot[c] == n:
        if c == lo:
            lo += 1
        else:
            hi -= 1
    return (2 * r, 2 * c)
