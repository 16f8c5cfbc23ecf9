"""Sweep the board from each of its corners. A block goes to the sweep that
starts opposite its white tile, so that tile points at the unfilled area."""

from itertools import product

_sweeps = []


def _sweep(rows, columns, occupied):
    for cell in product(rows, columns):
        if cell not in occupied:
            occupied.add(cell)
            yield cell


def init(N: int, M: int) -> None:
    rows = range(0, 2 * N, 2)
    columns = range(0, 2 * M, 2)
    occupied = set()
    _sweeps[:] = [
        _sweep(rows[::-1], columns[::-1], occupied),
        _sweep(rows[::-1], columns, occupied),
        _sweep(rows, columns[::-1], occupied),
        _sweep(rows, columns, occupied),
    ]


def receive_block(TL: int, TR: int, BL: int, BR: int) -> tuple[int, int]:
    white = (TL, TR, BL, BR).index(0)
    return next(_sweeps[white])
