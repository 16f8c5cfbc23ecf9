"""Keep a left and right pointer per row; fill the top or bottom unfinished row."""


def init(N, M):
    global top, bottom, left, right
    top = 0
    bottom = N - 1
    left = [0] * N
    right = [M - 1] * N


def receive_block(TL, TR, BL, BR):
    global top, bottom
    while left[top] > right[top]:
        top += 1
    while left[bottom] > right[bottom]:
        bottom -= 1

    if TL == 0:
        r, c = bottom, right[bottom]
        right[bottom] -= 1
    elif TR == 0:
        r, c = bottom, left[bottom]
        left[bottom] += 1
    elif BL == 0:
        r, c = top, right[top]
        right[top] -= 1
    else:
        r, c = top, left[top]
        left[top] += 1
    return (2 * r, 2 * c)
