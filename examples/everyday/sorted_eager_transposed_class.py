"""Four queues list all slots in cell coordinates, column by column from each corner.
After every move, each queue skips to its next free slot."""


class Queue:
    def __init__(self, cells, row_sign, col_sign):
        self.cells = sorted(cells, key=lambda cell: (col_sign * cell[1], row_sign * cell[0]))
        self.head = 0

    def peek(self):
        return self.cells[self.head]

    def skip(self, taken):
        while self.head < len(self.cells) and self.peek() in taken:
            self.head += 1


def init(N, M):
    global queues, used
    cells = [(2 * row, 2 * col) for row in range(N) for col in range(M)]
    queues = [Queue(cells, row_sign, col_sign) for row_sign in (1, -1) for col_sign in (1, -1)]
    used = set()


def receive_block(TL, TR, BL, BR):
    cell = queues[[BR, BL, TR, TL].index(0)].peek()
    used.add(cell)
    for queue in queues:
        queue.skip(used)
    return cell
