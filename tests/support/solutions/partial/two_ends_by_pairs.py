def init(N, M):
    global m, a, b, c, d
    m, a, b, c, d = M, 0, 0, N - 1, M - 1


def receive_block(TL, TR, BL, BR):
    global a, b, c, d
    if TL or TR:
        ans = 2 * a, 2 * b
        b += 1
        if b == m:
            a, b = a + 1, 0
    else:
        ans = 2 * c, 2 * d
        d -= 1
        if d < 0:
            c, d = c - 1, m - 1
    return ans
