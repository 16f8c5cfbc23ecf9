"""The rules again, on arrays of boards. Tested against `game.tiling.rules`.

A window is live if it is untouched or exposed. So the filled slots, which `lines` holds, and a row of bytes with a bit
for each exposed window make up the position. That row is left out for as long as no board has an exposed window.
"""

import numpy as np
from numpy.typing import NDArray

from game.tiling.bitboard import AROUND, whitened
from game.tiling.rules import BLOCKS, Block, Cell
from hosts.automaton import Integers

Planes = NDArray[np.uint8]
"""A row of bits for each board."""
Patches = NDArray[np.uint16]
"""For each board, 3 x 3 bits around a move, in the order of `AROUND`."""


def _patch(members: set[Cell]) -> int:
    return sum(1 << i for i, step in enumerate(AROUND) if step in members)


CENTRE = _patch({(1, 1)})
NO_WHITE_FROM: dict[Block, int] = {block: _patch(set(AROUND) - whitened(block)) for block in BLOCKS}
"""The windows around a slot in which the block's tiles are all black."""

# For each window around a slot, the other slots that it touches.
_OTHERS = np.array([_patch({(r, c) for r in (y, 1) for c in (x, 1)}) ^ CENTRE for y, x in AROUND])
_FILLED_OTHERS = np.arange(512)[:, None] & _OTHERS
UNTOUCHED: Patches = ((_FILLED_OTHERS == 0) @ (1 << np.arange(9))).astype(np.uint16)
"""By the patch of filled slots, the windows that a move is the first to touch."""
COMPLETED: Patches = ((_FILLED_OTHERS == _OTHERS) @ (1 << np.arange(9))).astype(np.uint16)
"""By the patch of filled slots, the windows that a move is the last to touch."""


def off_the_slots(n: int, m: int, rows: Integers, columns: Integers) -> NDArray[np.bool_]:
    outside = (rows < 0) | (rows >= 2 * n) | (columns < 0) | (columns >= 2 * m)
    return outside | ((rows | columns) & 1).astype(bool)  # type: ignore[no-any-return]


class Windows:
    """Where each window of one size of board has its bit."""

    def __init__(self, n: int, m: int) -> None:
        # Rows start on a byte, so the three rows of a patch share one shift.
        self._stride = (2 * m + 8) // 8 * 8
        # Whole 64-bit words, with a byte to spare for reading 16 bits at a time.
        self._bytes = -(-((2 * n + 1) * self._stride + 8) // 64) * 8

    def nothing_exposed(self, count: int) -> Planes:
        return np.zeros((count, self._bytes), np.uint8)

    def read(self, planes: Planes, rows: Integers, columns: Integers) -> Patches:
        at, shift = self._first(planes, rows, columns)
        words = np.ndarray(planes.size - 1, "<u2", planes, strides=1)  # One starts at every byte.
        top, middle, bottom = (words[at + row * self._stride // 8] >> shift & 7 for row in range(3))
        return top | middle << 3 | bottom << 6  # type: ignore[no-any-return]

    def flip(self, planes: Planes, rows: Integers, columns: Integers, patches: Patches) -> None:
        at, shift = self._first(planes, rows, columns)
        words = np.ndarray(planes.size - 1, "<u2", planes, strides=1)
        for row in range(3):
            words[at + row * self._stride // 8] ^= (patches >> 3 * row & 7) << shift

    def _first(self, planes: Planes, rows: Integers, columns: Integers) -> tuple[Integers, NDArray[np.uint16]]:
        """For each move, the byte and the bit of the first of the nine windows around it."""
        bits = rows.astype(np.int64) * self._stride + columns
        return np.arange(0, planes.size, self._bytes) + (bits >> 3), (bits & 7).astype(np.uint16)
