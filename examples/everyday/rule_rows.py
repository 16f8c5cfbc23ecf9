"""Take the first free slot in reading order whose two neighbours away from a white tile are filled or off the board."""

AWAY = {0: (1, 1), 1: (1, -1), 2: (-1, 1), 3: (-1, -1)}


def init(N, M):
    global height, width, used
    height, width = N, M
    used = [[False] * M for _ in range(N)]


def is_free(row, col):
    return 0 <= row < height and 0 <= col < width and not used[row][col]


def receive_block(TL, TR, BL, BR):
    dr, dc = AWAY[[TL, TR, BL, BR].index(0)]
    for row in range(height):
        for col in range(width):
            if is_free(row, col) and not is_free(row + dr, col) and not is_free(row, col + dc):
                used[row][col] = True
                return 2 * row, 2 * col
    raise RuntimeError("no slot obeys the corner rule")
