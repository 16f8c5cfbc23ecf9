"""The whole statement of the exposure theorem, against plain minimax, on every position of a small board."""

from game.bits import bits
from game.tiling.bitboard import Bitboard
from game.tiling.subtasks import Subtask
from search.minimax.solver import plain_value


def compare(subtask: Subtask, n: int, m: int) -> tuple[int, int]:
    """How many positions there are, and in how many Charos's winning differs from there being no exposed window."""
    bitboard = Bitboard(n, m)
    is_won = plain_value(bitboard, subtask)
    positions = exceptions = 0
    layer = {bitboard.start}
    while layer:
        positions += len(layer)
        exceptions += sum(is_won(position, ()) == bool(bitboard.exposed(position)) for position in layer)
        layer = {
            bitboard.place(each, block, slot) for each in layer for slot in bits(each[0]) for block in subtask.blocks
        }
    return positions, exceptions
