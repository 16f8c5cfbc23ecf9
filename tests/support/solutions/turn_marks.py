"""Marks each slot with its turn, and counts what is left of each row."""


def init(N, M):
    global n, m, when, turn, left
    n, m, turn = N, M, 0
    when = [[-1] * M for _ in range(N)]
    left = [M] * N


def receive_block(TL, TR, BL, BR):
    global turn
    k = [TL, TR, BL, BR].index(0)
    rows = [r for r in range(n) if left[r]]
    r = rows[0] if k >= 2 else rows[-1]
    cols = [c for c in range(m) if when[r][c] < 0]
    c = cols[0] if k % 2 else cols[-1]
    when[r][c] = turn
    turn += 1
    left[r] -= 1
    return 2 * r, 2 * c
