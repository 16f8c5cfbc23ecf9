# Cut the board into four quarters; a block goes to the quarter opposite its white tile.
# Wins subtasks: 2
spots = []


def init(N, M):
    global spots
    spots = [[], [], [], []]
    for i in range(N):
        for j in range(M):
            k = 0
            if i < N // 2:
                k += 2
            if j < M // 2:
                k += 1
            spots[k].append((i * 2, j * 2))


def receive_block(TL, TR, BL, BR):
    white = [TL, TR, BL, BR].index(0)
    if not spots[white]:
        return (0, 0)
    return spots[white].pop()
