"""One closure for each corner of the board hands out the nearest slot that is not yet in a shared set of used slots.
A block goes to the corner opposite a white tile. It has no fault.

Wins subtasks: 1 2 3 4 5
"""

takers = []


def init(N, M):
    used = set()

    def taker(row, column):
        slots = [(r, c) for r in range(N) for c in range(M)]
        slots.sort(key=lambda slot: abs(slot[0] - row) + abs(slot[1] - column))
        position = 0

        def take():
            nonlocal position
            while slots[position] in used:
                position += 1
            used.add(slots[position])
            return slots[position]

        return take

    takers[:] = [taker(N - 1, M - 1), taker(N - 1, 0), taker(0, M - 1), taker(0, 0)]


def receive_block(TL, TR, BL, BR):
    r, c = takers[(TL, TR, BL, BR).index(0)]()
    return 2 * r, 2 * c
