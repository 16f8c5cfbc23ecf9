"""The row strategy for blocks with at most two black tiles, where one of TL, TR and BL must be white. It takes 1110
for a block with a white BL.

Wins subtasks: 1 3 4
"""

rows = []


def init(N, M):
    rows[:] = [[(2 * i, 2 * j) for j in range(M)] for i in range(N)]


def receive_block(TL, TR, BL, BR):
    if not TL:
        i, j = -1, -1
    elif not TR:
        i, j = -1, 0
    else:
        i, j = 0, -1
    answer = rows[i].pop(j)
    if not rows[i]:
        rows.pop(i)
    return answer
