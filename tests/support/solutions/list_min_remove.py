"""Takes the least of a list of the free slots, and removes it."""


def init(N, M):
    global free
    free = [(r, c) for r in range(N) for c in range(M)]


def receive_block(TL, TR, BL, BR):
    k = [TL, TR, BL, BR].index(0)
    a, b = (1 if k >= 2 else -1), (1 if k % 2 else -1)
    r, c = min(free, key=lambda p: a * p[0] + b * p[1])
    free.remove((r, c))
    return 2 * r, 2 * c
