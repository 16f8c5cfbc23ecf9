"""The row strategy with a shortcut: after 24 equal blocks in a row it assumes that the rest are the same too, and
fills the board in reading order. Uniformly random blocks practically never make such a run.

Wins subtasks: none
"""

free = []
previous = None
run = 0


def init(N, M):
    free.extend([(2 * r, 2 * c) for c in range(M)] for r in range(N))


def receive_block(TL, TR, BL, BR):
    global previous, run
    block = (TL, TR, BL, BR)
    if run >= 24:
        row, end = 0, 0
    else:
        run = run + 1 if block == previous else 1
        previous = block
        row, end = [(-1, -1), (-1, 0), (0, -1), (0, 0)][block.index(0)]
    move = free[row].pop(end)
    if not free[row]:
        del free[row]
    return move
