"""Surround the board with filled slots, and take the first slot where any white tile obeys the corner rule."""

AWAY = [(1, 1), (1, -1), (-1, 1), (-1, -1)]


def init(N, M):
    global filled
    filled = [[row in (0, N + 1) or col in (0, M + 1) for col in range(M + 2)] for row in range(N + 2)]


def receive_block(TL, TR, BL, BR):
    directions = [away for away, tile in zip(AWAY, (TL, TR, BL, BR)) if tile == 0]
    for row, line in enumerate(filled):
        for col, is_filled in enumerate(line):
            if is_filled:
                continue
            if any(filled[row + dr][col] and line[col + dc] for dr, dc in directions):
                line[col] = True
                return 2 * (row - 1), 2 * (col - 1)
    raise RuntimeError("no slot obeys the corner rule")
