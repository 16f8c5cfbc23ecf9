def init(n, m):
    global N, M, lo, hi, cnt
    N, M, lo, hi, cnt = n, m, 0, n * m - 1, [0] * 4


def sub2(tl, tr, bl, br):
    t = [br, bl, tr, tl].index(0)
    h = N // 2
    r, c = divmod(cnt[t], h)
    cnt[t] += 1
    return 2 * (r + t // 2 * h), 2 * (c + t % 2 * h)


def sub13(tl, tr, bl, br):
    global lo, hi
    if tl or tr:
        lo += 1
        k = lo - 1
    else:
        hi -= 1
        k = hi + 1
    return k // M * 2, k % M * 2


def receive_block(tl, tr, bl, br):
    if tl + tr + bl + br == 3:
        return sub2(tl, tr, bl, br)
    return sub13(tl, tr, bl, br)
