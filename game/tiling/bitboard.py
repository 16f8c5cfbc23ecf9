"""The rules again, on bit sets, for searches that visit many positions. Tested against `rules`.

All that the rest of a game depends on is which slots are free and which windows are live, that is, hold no white tile
yet. A live window that touches no free slot is black.

The window with top-left cell (y, x) is bit (y + 1) * stride + x + 1. A slot shares the bit of the first of the nine
windows around it, so one shift takes a pattern of those nine to any slot.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import product

from game.bits import bits
from game.tiling.rules import BLOCKS, WHITE, Block, Cell, square

Position = tuple[int, int]
"""The free slots and the live windows."""

AROUND = tuple(product(range(3), range(3)))
"""The nine windows around a slot, or the nine slots, as steps down and right from the first."""


def whitened(block: Block) -> set[Cell]:
    """Those of the nine windows around a slot in which the block puts a white tile."""
    return {
        window for cell, tile in zip(square((0, 0)), block, strict=True) if tile == WHITE for window in square(cell)
    }


class Bitboard:
    """The positions of one size of board."""

    def __init__(self, n: int, m: int) -> None:
        self.n, self.m = n, m
        self.stride = stride = 2 * m + 2
        self.slots = int(("0" * (stride + 2) + "01" * m) * n, 2)
        self.start: Position = self.slots, int(("00" + "1" * (2 * m - 1) + "0") * (2 * n - 1), 2) << stride
        self._white = {block: [y * stride + x for y, x in whitened(block)] for block in BLOCKS}
        self._black = {block: [y * stride + x for y, x in set(AROUND) - whitened(block)] for block in BLOCKS}
        self._white_pattern = {block: sum(1 << step for step in steps) for block, steps in self._white.items()}

    def slot(self, move: Cell) -> int:
        return move[0] * self.stride + move[1]

    def moves(self, slots: int) -> list[Cell]:
        # Reading the digits takes one pass, where `bits` would copy a long mask for each of its bits.
        return [divmod(found.start(), self.stride) for found in re.finditer("1", f"{slots:b}"[::-1])]

    def windows(self, mask: int) -> list[Cell]:
        return self.moves(mask >> self.stride + 1)

    def position(self, placed: Iterable[tuple[Cell, Block]]) -> Position:
        """The position with these blocks on distinct slots, in time linear in the size of the board."""
        digits: dict[Block, bytearray] = defaultdict(lambda: bytearray(b"0" * (2 * self.n * self.stride)))
        for move, block in placed:
            digits[block][~self.slot(move)] = ord("1")
        free, live = self.start
        for block, mask in digits.items():
            slots = int(mask, 2)
            free, live = free ^ slots, self.black_if_repeated((slots, live), block)
        return free, live

    def place(self, position: Position, block: Block, slot: int) -> Position:
        """Put the block on a slot that is known to be free."""
        free, live = position
        return free ^ (1 << slot), live & ~(self._white_pattern[block] << slot)

    def play(self, position: Position, block: Block, move: Cell) -> Position | None:
        """The position after a move, or None if the move loses at once."""
        row, column = move
        slot = self.slot(move)
        if not (0 <= row < 2 * self.n and 0 <= column < 2 * self.m and position[0] >> slot & 1):
            return None
        after = self.place(position, block, slot)
        return None if self.black(after) else after

    def black(self, position: Position) -> int:
        free, live = position
        return live & ~self._touched_by(free)

    def exposed(self, position: Position) -> int:
        free, live = position
        return live & self._touched_by(self.slots ^ free)

    def clean_slots(self, position: Position, block: Block) -> int:
        """The free slots on which the block would put white in every live window that it touches."""
        free, live = position
        for step in self._black[block]:
            free &= ~(live >> step)
        return free

    def mending_slots(self, position: Position, block: Block) -> int:
        """The free slots on which the block would leave no window exposed: the clean ones that touch all that are."""
        slots = self.clean_slots(position, block)
        for window in bits(self.exposed(position)):
            slots &= self._touched_by(1 << window) >> 2 * self.stride + 2
            if not slots:
                break
        return slots

    def black_if_repeated(self, position: Position, block: Block) -> int:
        """The windows that end up black if every free slot gets this block, in whichever order."""
        free, live = position
        for step in self._white[block]:
            live &= ~(free << step)
        return live

    def _touched_by(self, slots: int) -> int:
        row = slots | slots << 1 | slots << 2
        return row | row << self.stride | row << 2 * self.stride
