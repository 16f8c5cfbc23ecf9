from collections import deque

rows = deque()


def init(N, M):
    rows.clear()
    for i in range(N):
        rows.append(deque((2 * i, 2 * j) for j in range(M)))


def receive_block(TL, TR, BL, BR):
    # white at the bottom -> top row, white on the right -> left end
    if BL and BR:
        side, right = -1, TR
    else:
        side, right = 0, BR
    row = rows[side]
    res = row.pop() if right else row.popleft()
    if not row:
        del rows[side]
    return res
