"""Each row is an object that hands out slots from its two ends. Two indices skip the full rows lazily."""


class Row:
    def __init__(self, width):
        self.start = 0
        self.stop = width

    def is_full(self):
        return self.start == self.stop

    def take(self, from_left):
        if from_left:
            self.start += 1
            return self.start - 1
        self.stop -= 1
        return self.stop


def init(N, M):
    global rows, top, bottom
    rows = [Row(M) for _ in range(N)]
    top, bottom = 0, N - 1


def receive_block(TL, TR, BL, BR):
    global top, bottom
    if BL == 0 or BR == 0:
        while rows[top].is_full():
            top += 1
        return 2 * top, 2 * rows[top].take(BR == 0)
    while rows[bottom].is_full():
        bottom -= 1
    return 2 * bottom, 2 * rows[bottom].take(TR == 0)
