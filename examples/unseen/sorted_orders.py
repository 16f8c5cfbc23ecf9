"""Sort the slots four ways up front and walk a pointer along each order, skipping used ones."""


def init(N, M):
    global order, ptr, vis
    cells = [(i, j) for i in range(N) for j in range(M)]
    order = []
    for dx, dy in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
        order.append(sorted(cells, key=lambda c: dx * c[0] + dy * c[1]))
    ptr = [0] * 4
    vis = [[0] * M for _ in range(N)]


def receive_block(TL, TR, BL, BR):
    t = 0
    for k, v in enumerate((TL, TR, BL, BR)):
        if v == 0:
            t = k
    x, y = order[t][ptr[t]]
    while vis[x][y]:
        ptr[t] += 1
        x, y = order[t][ptr[t]]
    vis[x][y] = 1
    return x * 2, y * 2
