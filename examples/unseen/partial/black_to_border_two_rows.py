# N = 2: keep the free columns of both rows, and use the row that puts the black tile on the border while it has room.
# Wins subtasks: 1
upper = []
lower = []


def init(N, M):
    upper[:] = range(M)
    lower[:] = range(M)


def receive_block(TL, TR, BL, BR):
    if upper and (TL or TR or not lower):
        return 0, 2 * upper.pop()
    return 2, 2 * lower.pop()
