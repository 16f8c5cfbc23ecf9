"""Looks over a finished game on arrays, which is far quicker than following it. It proves no loss."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.tiling.rules import BLOCKS, Cell, square
from hosts.automaton import Integers
from hosts.player import Play
from search.exhaustive.planes import off_the_slots

TILES = np.array(BLOCKS, bool)


class Threat(NamedTuple):
    """The window that got the most black cells before its first white one."""

    black_cells: int
    open_cells: list[Cell]
    exposed_at: int
    """The turn that gave it the last of those."""
    saved_at: int


class Finished(NamedTuple):
    turns: Integers
    """When each slot was filled."""
    black: NDArray[np.bool_]
    """By cell."""

    @property
    def corners(self) -> list[tuple[slice, slice]]:
        """Each takes one of the four cells of every window."""
        height, width = self.black.shape
        return [(slice(y, y + height - 1), slice(x, x + width - 1)) for y, x in square((0, 0))]

    def worst_threat(self) -> Threat | None:
        covered_at = self.turns.repeat(2, axis=0).repeat(2, axis=1)
        white_at = np.where(self.black, self.turns.size, covered_at)
        saved_at = np.minimum.reduce([white_at[corner] for corner in self.corners])
        black_cells = np.add.reduce([covered_at[corner] < saved_at for corner in self.corners])
        y, x = map(int, np.unravel_index(black_cells.argmax(), black_cells.shape))
        if not black_cells[y, x]:
            return None
        open_cells = [cell for cell in square((y, x)) if covered_at[cell] >= saved_at[y, x]]
        exposed_at = max(covered_at[cell] for cell in square((y, x)) if cell not in open_cells)
        return Threat(int(black_cells[y, x]), open_cells, int(exposed_at), int(saved_at[y, x]))


def won_game(n: int, m: int, blocks: Integers, play: Play) -> Finished | None:
    """None unless every slot was filled, each by one move, and no window is black."""
    rows, columns = np.asarray(play.rows), np.asarray(play.columns)
    if play.failure or off_the_slots(n, m, rows, columns).any():
        return None
    turns = np.full((n, m), -1)
    turns[rows // 2, columns // 2] = np.arange(len(rows))
    if turns.min() < 0:
        return None
    game = Finished(turns, TILES.take(blocks[turns], axis=0).reshape(n, m, 2, 2).swapaxes(1, 2).reshape(2 * n, 2 * m))
    return None if np.logical_and.reduce([game.black[corner] for corner in game.corners]).any() else game
