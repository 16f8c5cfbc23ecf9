def init(N, M):
    global n, m, used, cnt
    n = N
    m = M
    used = [[False] * m for _ in range(n)]
    cnt = [0] * n


def receive_block(TL, TR, BL, BR):
    if BR == 0:
        i, j, di, dj = 0, 0, 1, 1
    elif TR == 0:
        i, j, di, dj = n - 1, 0, -1, 1
    elif BL == 0:
        i, j, di, dj = 0, m - 1, 1, -1
    else:
        i, j, di, dj = n - 1, m - 1, -1, -1

    # skip full rows, then walk along the row. O(n+m) each, fine
    while cnt[i] == m:
        i += di
    while used[i][j]:
        j += dj

    used[i][j] = True
    cnt[i] += 1
    return (i * 2, j * 2)
