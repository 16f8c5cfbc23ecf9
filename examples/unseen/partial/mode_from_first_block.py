# The first block tells the subtask: three black tiles means quadrants, else fill each row from both ends.
# Wins subtasks: 1, 2, 3
class Quadrants:
    def __init__(self, n, m):
        self.h = (n + 1) // 2
        self.cnt = [0] * 4

    def place(self, b):
        k = 3 - b.index(0)
        r, c = divmod(self.cnt[k], self.h)
        self.cnt[k] += 1
        return r + k // 2 * self.h, c + k % 2 * self.h


class Rows:
    def __init__(self, n, m):
        self.m = m
        self.row, self.l, self.r = 0, 0, m - 1

    def place(self, b):
        if self.l > self.r:
            self.row, self.l, self.r = self.row + 1, 0, self.m - 1
        if b[0] or b[2]:
            self.l += 1
            return self.row, self.l - 1
        self.r -= 1
        return self.row, self.r + 1


def init(N, M):
    global size, solver
    size = (N, M)
    solver = None


def receive_block(TL, TR, BL, BR):
    global solver
    b = [TL, TR, BL, BR]
    if solver is None:
        solver = (Quadrants if sum(b) == 3 else Rows)(*size)
    r, c = solver.place(b)
    return 2 * r, 2 * c
