"""Drop the block on any free slot, then slide it away from its white tile until it is stuck."""

free = {}


def init(N, M):
    for i in range(N):
        for j in range(M):
            free[i, j] = True


def receive_block(TL, TR, BL, BR):
    block = [[TL, TR], [BL, BR]]
    wi, wj = next((a, b) for a in (0, 1) for b in (0, 1) if block[a][b] == 0)
    di = 1 - 2 * wi
    dj = 1 - 2 * wj

    i, j = next(iter(free))
    while True:
        if (i + di, j) in free:
            i += di
        elif (i, j + dj) in free:
            j += dj
        else:
            break

    del free[i, j]
    return 2 * i, 2 * j
