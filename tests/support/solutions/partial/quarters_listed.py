def init(N, M):
    global quads
    h = N // 2
    quads = [
        [(2 * (a * h + r), 2 * (b * h + c)) for r in range(h) for c in range(h)] for a in range(2) for b in range(2)
    ]


def receive_block(TL, TR, BL, BR):
    return quads[[BR, BL, TR, TL].index(0)].pop()
