"""The rules again, on arrays of boards. Tested against `game.tiling.rules`.

A board is a row of bytes with a bit for each filled slot, inside a border that counts as filled. A window is live if it
is untouched or exposed, so a second such row, with a bit for each exposed window, completes the position. That row is
left out for as long as no board has an exposed window.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.tiling.bitboard import AROUND, whitened
from game.tiling.rules import BLOCKS, Block, Cell
from strategy.run.automaton import Integers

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


class Geometry:
    """Where each slot and window of one size of board has its bit."""

    def __init__(self, n: int, m: int) -> None:
        self.n, self.m = n, m
        # Rows start on a byte, so the three rows of a patch share one shift.
        self.slot_stride, self.window_stride = (m + 8) // 8 * 8, (2 * m + 8) // 8 * 8

    def empty_board(self) -> Planes:
        filled = np.ones(_padded((self.n + 2) * self.slot_stride + 1), bool)
        filled[: (self.n + 2) * self.slot_stride].reshape(-1, self.slot_stride)[1:-1, 1 : self.m + 1] = False
        return np.packbits(filled, bitorder="little")[None]

    def nothing_exposed(self, count: int) -> Planes:
        return np.zeros((count, _padded((2 * self.n + 1) * self.window_stride) // 8), np.uint8)

    def off_the_slots(self, rows: Integers, columns: Integers) -> NDArray[np.bool_]:
        outside = (rows < 0) | (rows >= 2 * self.n) | (columns < 0) | (columns >= 2 * self.m)
        return outside | ((rows | columns) & 1).astype(bool)  # type: ignore[no-any-return]

    def slots(self, rows: Integers, columns: Integers) -> Integers:
        """For each move, the bit of the first of the nine slots around it."""
        return (rows >> 1).astype(np.int32) * self.slot_stride + (columns >> 1).astype(np.int32)

    def moves(self, slots: Integers) -> tuple[Integers, Integers]:
        rows, columns = np.divmod(slots, self.slot_stride)
        return 2 * rows, 2 * columns

    def windows(self, slots: Integers) -> Integers:
        """For each move, the bit of the first of the nine windows around it."""
        rows, columns = self.moves(slots)
        return rows * self.window_stride + columns

    def fill(self, boards: Planes, slots: Integers) -> None:
        _flip(boards, slots + (self.slot_stride + 1), 1)

    def flip_windows(self, exposed: Planes, slots: Integers, patches: Patches) -> None:
        first = self.windows(slots)
        for i, (y, x) in enumerate(AROUND):
            _flip(exposed, first + (y * self.window_stride + x), (patches >> i & 1).astype(np.uint8))


def read_patches(planes: Planes, first: Integers, stride: int) -> Patches:
    # One gather copies the bytes that span a whole patch, out of a view in which such a span starts at every byte.
    span = 2 * stride // 8 + 2
    at = np.arange(0, planes.size, planes.shape[1])
    at += first >> 3
    spans = np.ndarray(planes.size - span + 1, f"V{span}", planes, strides=1)[at]
    shift = (first & 7).astype(np.uint16)
    patches = np.zeros(len(planes), np.uint16)
    for row in range(3):
        words = np.ndarray(len(planes), "<u2", spans, offset=row * stride // 8, strides=span).astype(np.uint16)
        patches |= (words >> shift & 7) << 3 * row
    return patches


def _flip(planes: Planes, bits: Integers, whether: Any) -> None:
    at = np.arange(0, planes.size, planes.shape[1])
    at += bits >> 3
    flat = planes.reshape(-1)
    flat[at] = flat.take(at) ^ whether << (bits & 7).astype(np.uint8)


def _padded(bits: int) -> int:
    """Whole 64-bit words, with a byte to spare for reading 16 bits at a time."""
    return -(-(bits + 8) // 64) * 64
