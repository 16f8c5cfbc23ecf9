"""Two fronts move towards each other a row at a time. Each counts the slots it has used from either end."""


class Front:
    def __init__(self, row):
        self.row = row
        self.left = 0
        self.right = 0


def init(N, M):
    global width, top, bottom
    width = M
    top = Front(0)
    bottom = Front(N - 1)


def receive_block(TL, TR, BL, BR):
    if not (TL and TR):
        front, other, step, from_left = bottom, top, -1, not TR
    else:
        front, other, step, from_left = top, bottom, 1, not BR
    if front.row == other.row:
        front.left = max(front.left, other.left)
        front.right = max(front.right, other.right)

    row = front.row
    if from_left:
        col = front.left
        front.left += 1
    else:
        front.right += 1
        col = width - front.right

    if front.left + front.right == width:
        front.row += step
        front.left = front.right = 0
    return 2 * row, 2 * col
