"""The free slots of each row form an interval. Take one end of the first or last row that still has room."""

left = []
right = []


def init(N, M):
    global left, right
    left = [0] * N
    right = [M - 1] * N


def receive_block(TL, TR, BL, BR):
    open_rows = [row for row in range(len(left)) if left[row] <= right[row]]
    if BL == 0 or BR == 0:
        row, from_left = open_rows[0], BR == 0
    else:
        row, from_left = open_rows[-1], TR == 0
    if from_left:
        col = left[row]
        left[row] += 1
    else:
        col = right[row]
        right[row] -= 1
    return 2 * row, 2 * col
