"""Fill the top and bottom open rows from both ends. Six counters and the width describe the whole board."""


def init(N, M):
    global top, bottom, top_left, top_right, bottom_left, bottom_right, width
    top, bottom = 0, N - 1
    top_left = bottom_left = 0
    top_right = bottom_right = M - 1
    width = M


def receive_block(TL, TR, BL, BR):
    global top, bottom, top_left, top_right, bottom_left, bottom_right
    if top == bottom:
        # Both pairs of counters now describe the same row.
        top_left = bottom_left = max(top_left, bottom_left)
        top_right = bottom_right = min(top_right, bottom_right)

    if BR == 0:
        row, col = top, top_left
        top_left += 1
    elif BL == 0:
        row, col = top, top_right
        top_right -= 1
    elif TR == 0:
        row, col = bottom, bottom_left
        bottom_left += 1
    else:
        row, col = bottom, bottom_right
        bottom_right -= 1

    if top_left > top_right:
        top, top_left, top_right = top + 1, 0, width - 1
    if bottom_left > bottom_right:
        bottom, bottom_left, bottom_right = bottom - 1, 0, width - 1
    return 2 * row, 2 * col
