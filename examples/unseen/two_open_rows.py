"""Only the top and bottom open rows matter, so store two intervals and share them when they meet."""


def init(N, M):
    global m, up, down
    m = M
    up = [0, 0, M - 1]  # row, l, r
    down = [N - 1, 0, M - 1] if N > 1 else up


def receive_block(TL, TR, BL, BR):
    global up, down
    if BL == 0 or BR == 0:
        cur = up
        go_left = BR == 0
    else:
        cur = down
        go_left = TR == 0
    row = cur[0]
    if go_left:
        col = cur[1]
        cur[1] += 1
    else:
        col = cur[2]
        cur[2] -= 1
    if cur[1] > cur[2] and up is not down:
        if up[0] + 1 == down[0]:
            # one row left
            if cur is up:
                up = down
            else:
                down = up
        elif cur is up:
            up = [row + 1, 0, m - 1]
        else:
            down = [row - 1, 0, m - 1]
    return (row * 2, col * 2)
