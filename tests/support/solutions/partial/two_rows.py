def init(N, M):
    global m, top, bottom
    m, top, bottom = M, 0, 0


def receive_block(TL, TR, BL, BR):
    global top, bottom
    if ((TL or TR) and top < m) or bottom == m:
        top += 1
        return 0, 2 * top - 2
    bottom += 1
    return 2, 2 * bottom - 2
