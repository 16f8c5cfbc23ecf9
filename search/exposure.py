"""The whole statement of the exposure theorem, against plain minimax, on every position of a small board."""

from game.position import Grid, bits
from game.subtasks import Subtask
from search.solver import plain_value


def compare(subtask: Subtask, n: int, m: int) -> tuple[int, int]:
    """How many positions there are, and in how many Charos's winning differs from there being no exposed window."""
    grid = Grid(n, m)
    is_won = plain_value(grid, subtask)
    positions = exceptions = 0
    layer = {grid.start}
    while layer:
        positions += len(layer)
        exceptions += sum(is_won(position, ()) == bool(grid.exposed(position)) for position in layer)
        layer = {grid.place(each, block, slot) for each in layer for slot in bits(each[0]) for block in subtask.blocks}
    return positions, exceptions
