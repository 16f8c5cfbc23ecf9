"""Try every free slot until one has both neighbours opposite a white tile blocked."""

board = []
rows = 0
cols = 0


def init(N, M):
    global rows, cols
    rows = N
    cols = M
    for i in range(N):
        board.append([0] * M)


def is_blocked(r, c):
    if r < 0 or r >= rows or c < 0 or c >= cols:
        return True
    return board[r][c] == 1


def receive_block(TL, TR, BL, BR):
    # directions pointing away from the white tiles
    options = []
    if TL == 0:
        options.append((1, 1))
    if TR == 0:
        options.append((1, -1))
    if BL == 0:
        options.append((-1, 1))
    if BR == 0:
        options.append((-1, -1))

    for r in range(rows):
        for c in range(cols):
            if board[r][c] == 1:
                continue
            for dr, dc in options:
                if is_blocked(r + dr, c) and is_blocked(r, c + dc):
                    board[r][c] = 1
                    return (2 * r, 2 * c)

    raise Exception("no place found")
