def init(N, M):
    global order, used
    cells = [(i, j) for i in range(N) for j in range(M)]
    # best cell is at the end of each list
    order = [
        sorted(cells, key=lambda p: p[0] + p[1]),
        sorted(cells, key=lambda p: p[0] - p[1]),
        sorted(cells, key=lambda p: -p[0] + p[1]),
        sorted(cells, key=lambda p: -p[0] - p[1]),
    ]
    used = set()


def receive_block(TL, TR, BL, BR):
    k = [TL, TR, BL, BR].index(0)
    while True:
        p = order[k].pop()
        if p not in used:
            break
    used.add(p)
    return (p[0] * 2, p[1] * 2)
