"""Keep the upper and lower open rows as (row, left, right) tuples in cell coordinates.
A full row is replaced only when the next block needs it."""


def init(N, M):
    global upper, lower, last_col
    last_col = 2 * M - 2
    upper = (0, 0, last_col)
    lower = (2 * N - 2, 0, last_col)


def take(front, other, step, from_left):
    row, left, right = front
    if left > right:
        row, left, right = row + step, 0, last_col
    if row == other[0]:
        left, right = max(left, other[1]), min(right, other[2])
    if from_left:
        return (row, left), (row, left + 2, right)
    return (row, right), (row, left, right - 2)


def receive_block(TL, TR, BL, BR):
    global upper, lower
    if BL == 0 or BR == 0:
        cell, upper = take(upper, lower, 2, BR == 0)
    else:
        cell, lower = take(lower, upper, -2, TR == 0)
    return cell
