"""One row-major counter per corner; mirror its coordinates and skip the slots already taken."""


class S:
    pass


def init(N, M):
    S.n, S.m = N, M
    S.cnt = [0, 0, 0, 0]
    S.seen = [False] * (N * M)


def receive_block(TL, TR, BL, BR):
    k = 0 if not BR else 1 if not BL else 2 if not TR else 3
    while 1:
        i = S.cnt[k] // S.m
        j = S.cnt[k] % S.m
        S.cnt[k] += 1
        if k & 1:
            j = S.m - 1 - j
        if k & 2:
            i = S.n - 1 - i
        if not S.seen[i * S.m + j]:
            break
    S.seen[i * S.m + j] = True
    return (i + i, j + j)
