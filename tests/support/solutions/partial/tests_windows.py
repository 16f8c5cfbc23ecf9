def init(N, M):
    global n, m, g
    n, m = N, M
    g = [[-1] * (2 * M) for _ in range(2 * N)]


def bad(r, c):
    for y in range(max(0, r - 1), min(2 * n - 1, r + 2)):
        for x in range(max(0, c - 1), min(2 * m - 1, c + 2)):
            if g[y][x] == g[y][x + 1] == g[y + 1][x] == g[y + 1][x + 1] == 1:
                return True
    return False


def receive_block(TL, TR, BL, BR):
    rows = range(n) if TL or TR else range(n - 1, -1, -1)
    for i in rows:
        for j in range(m):
            r, c = 2 * i, 2 * j
            if g[r][c] != -1:
                continue
            g[r][c], g[r][c + 1], g[r + 1][c], g[r + 1][c + 1] = TL, TR, BL, BR
            if not bad(r, c):
                return r, c
            g[r][c] = g[r][c + 1] = g[r + 1][c] = g[r + 1][c + 1] = -1
