n = 0
m = 0
left = []
right = []


def init(N, M):
    global n, m, left, right
    n = N
    m = M
    left = [0] * N
    right = [0] * N


def receive_block(TL, TR, BL, BR):
    if BL + BR < 2:
        rows = range(n)
        x = BR
    else:
        rows = range(n - 1, -1, -1)
        x = TR

    for i in rows:
        if left[i] + right[i] == m:
            continue
        if x == 0:
            j = left[i]
            left[i] += 1
        else:
            right[i] += 1
            j = m - right[i]
        return 2 * i, 2 * j
