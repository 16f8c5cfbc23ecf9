"""Lists of lists, pop from the right end."""


def init(N, M):
    global g
    g = [[(2 * i, 2 * j) for j in range(M)] for i in range(N)]


def receive_block(*a):
    k = a.index(0)
    x = k // 2 - 1
    p = g[x].pop(k % 2 - 1)
    if not g[x]:
        del g[x]
    return p
