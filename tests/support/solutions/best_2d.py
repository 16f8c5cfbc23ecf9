"""Keeps the nearest free slot so far as a tuple, or None."""


def init(N, M):
    global n, m, used
    n, m = N, M
    used = [[False] * M for _ in range(N)]


def receive_block(TL, TR, BL, BR):
    k = [TL, TR, BL, BR].index(0)
    best = None
    for r in range(n):
        for c in range(m):
            if not used[r][c]:
                d = (r if k >= 2 else n - 1 - r) + (c if k % 2 else m - 1 - c)
                if best is None or d < best[0]:
                    best = (d, r, c)
    _, r, c = best
    used[r][c] = True
    return 2 * r, 2 * c
