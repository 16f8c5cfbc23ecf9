def init(N, M):
    global quads
    quads = [[], [], [], []]
    for r in range(N):
        for c in range(M):
            quads[2 * (r >= N // 2) + (c >= M // 2)].append((2 * r, 2 * c))


def receive_block(TL, TR, BL, BR):
    return quads[[BR, BL, TR, TL].index(0)].pop()
