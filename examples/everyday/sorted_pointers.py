"""Sort all slots four times, row by row from each corner. A pointer into each list skips the used slots."""

SIGNS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]


def init(N, M):
    global orders, pointers, used
    slots = [(row, col) for row in range(N) for col in range(M)]
    orders = [sorted(slots, key=lambda slot: (dr * slot[0], dc * slot[1])) for dr, dc in SIGNS]
    pointers = [0] * 4
    used = [[False] * M for _ in range(N)]


def receive_block(TL, TR, BL, BR):
    white = [TL, TR, BL, BR].index(0)
    while True:
        row, col = orders[white][pointers[white]]
        pointers[white] += 1
        if not used[row][col]:
            used[row][col] = True
            return 2 * row, 2 * col
