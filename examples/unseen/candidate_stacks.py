"""For each white corner keep a stack of slots whose far neighbours are filled,
and update the stacks around every placed block, like a topological sort."""

DX = [1, 1, -1, -1]
DY = [1, -1, 1, -1]


def init(N, M):
    global filled, ready
    # 1-indexed with a filled border
    filled = [[True] * (M + 2) for _ in range(N + 2)]
    for x in range(1, N + 1):
        for y in range(1, M + 1):
            filled[x][y] = False
    ready = [[(N, M)], [(N, 1)], [(1, M)], [(1, 1)]]


def good(x, y, d):
    return not filled[x][y] and filled[x + DX[d]][y] and filled[x][y + DY[d]]


def receive_block(TL, TR, BL, BR):
    k = (TL, TR, BL, BR).index(0)
    x, y = ready[k].pop()
    while filled[x][y]:
        x, y = ready[k].pop()
    filled[x][y] = True
    for d in range(4):
        for nx, ny in ((x - DX[d], y), (x, y - DY[d])):
            if good(nx, ny, d):
                ready[d].append((nx, ny))
    return 2 * (x - 1), 2 * (y - 1)
