from collections import deque

cols = deque()


def init(N, M):
    cols.clear()
    for j in range(M):
        cols.append(deque((2 * i, 2 * j) for i in range(N)))


def receive_block(TL, TR, BL, BR):
    if TR == 0 or BR == 0:
        # white on the right -> leftmost column
        c = cols[0]
        ans = c.popleft() if BR == 0 else c.pop()
        if not c:
            cols.popleft()
    else:
        c = cols[-1]
        ans = c.popleft() if BL == 0 else c.pop()
        if not c:
            cols.pop()
    return ans
