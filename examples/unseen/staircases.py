"""Grow a staircase from each corner: among the ends of the rows' free intervals,
take the one closest to the corner opposite a white tile."""


def init(N, M):
    global n, m, L, R
    n, m = N, M
    L = [0] * n
    R = [m] * n  # free part of row i is [L[i], R[i])


def receive_block(a, b, c, d):
    if d == 0:
        top, lft = 1, 1
    elif c == 0:
        top, lft = 1, 0
    elif b == 0:
        top, lft = 0, 1
    else:
        top, lft = 0, 0
    best = float("inf")
    bi = -1
    for i in range(n):
        if L[i] >= R[i]:
            continue
        dist = (i if top else n - 1 - i) + (L[i] if lft else m - R[i])
        if dist < best:
            best, bi = dist, i
    if lft:
        j = L[bi]
        L[bi] += 1
    else:
        R[bi] -= 1
        j = R[bi]
    return 2 * bi, 2 * j
