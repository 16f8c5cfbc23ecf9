# Finish one column at a time: black on top is stacked from the ceiling, black below from the floor.
# Wins subtasks: 1, 3
n = t = up = 0


def init(N, M):
    global n, t, up
    n, t, up = N, 0, 0


def receive_block(TL, TR, BL, BR):
    global t, up
    c, k = divmod(t, n)
    t += 1
    if k == 0:
        up = 0
    if TL + TR:
        r = up
        up += 1
    else:
        r = n - 1 - (k - up)
    return 2 * r, 2 * c
