# Sort the cells by diagonal; a block that is heavier towards the top left takes the first free
# cell, any other block takes the last.
# Wins subtasks: 1, 3
class State:
    order = []
    head = 0


def init(N, M):
    cells = [(y, x) for y in range(N) for x in range(M)]
    cells.sort(key=lambda p: (p[0] + p[1], p[0]))
    State.order = cells
    State.head = 0


def receive_block(TL, TR, BL, BR):
    weight = 2 * TL + TR - BL - 2 * BR
    if weight > 0:
        y, x = State.order[State.head]
        State.head += 1
    else:
        y, x = State.order.pop()
    return (2 * y, 2 * x)
