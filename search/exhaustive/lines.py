"""The filled slots of many boards. A move changes one row, and few rows differ, so each distinct row is numbered once.

A board is then a short list of numbers, and two boards are equal exactly when those are. A very wide board is cut into
its columns instead, to keep the tables small, so either is called a *line*. The border counts as filled.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hosts.automaton import Integers
from search.exhaustive.planes import Patches

Boards = NDArray[np.unsignedinteger[Any]]
"""For each board, the numbers of its lines, with the border before and after them."""

_LONGEST_ROW = 128
_BORDER = 0
_TRANSPOSED = np.array([sum((p >> i & 1) << i % 3 * 3 + i // 3 for i in range(9)) for p in range(512)], np.uint16)


class Change(NamedTuple):
    """What each of some moves does: where in its board a number changes, and to what."""

    places: Integers
    numbers: Boards


class Lines:
    def __init__(self, n: int, m: int) -> None:
        self._are_columns = m > max(n, _LONGEST_ROW)
        self._count, self._length = (m, n) if self._are_columns else (n, m)
        self._bits: list[int] = []
        """By number. Slot k is bit k + 1."""
        self._numbers: dict[int, int] = {}
        self._triples = np.zeros((0, self._length), np.uint16)
        """By number and slot, the three bits around that slot."""
        self._filled = np.zeros((0, self._length), np.uint32)
        """By number and slot, one more than the number of the line with that slot filled too, or 0 if not yet known."""
        self._number((1 << self._length + 2) - 1)

    def empty_board(self) -> Boards:
        return self.fitted(np.array([[_BORDER, *[self._number(1 << self._length + 1 | 1)] * self._count, _BORDER]]))

    def fitted(self, boards: NDArray[Any]) -> Boards:
        """In words that hold every number so far, and padded to a size that numpy copies and compares quickly."""
        word, used = np.min_scalar_type(len(self._bits)), self._count + 2
        if boards.dtype == word:
            return boards
        size = -(-used * word.itemsize // 8) * 8
        padded = np.zeros((len(boards), (32 if size == 24 else size) // word.itemsize), word)
        padded[:, :used] = boards[:, :used]
        return padded

    def play(self, boards: Boards, rows: Integers, columns: Integers) -> tuple[Patches, Change]:
        """For a move on each board, the filled slots around it, and its change."""
        lines, slots = (columns >> 1, rows >> 1) if self._are_columns else (rows >> 1, columns >> 1)
        at = np.arange(0, boards.size, boards.shape[1])
        at += lines
        word = np.min_scalar_type(self._triples.size)
        slots = slots.astype(word)
        before, own, after = (boards.reshape(-1)[k:].take(at).astype(word) * self._length + slots for k in range(3))
        patches = self._triples.take(before) | self._triples.take(own) << 3 | self._triples.take(after) << 6
        if not (numbers := self._filled.take(own)).all():
            for entry in dict.fromkeys(own[numbers == 0].tolist()):
                number, slot = divmod(entry, self._length)
                filled = self._number(self._bits[number] | 2 << slot)
                self._filled[number, slot] = filled + 1
            numbers = self._filled.take(own)
        change = Change(lines, (numbers - 1).astype(np.min_scalar_type(len(self._bits))))
        return _TRANSPOSED.take(patches) if self._are_columns else patches, change

    def spelt(self, boards: Boards) -> dict[int, int]:
        """The lines of these boards, for a process that has its own numbers."""
        return {number: self._bits[number] for number in np.flatnonzero(np.bincount(boards.reshape(-1))).tolist()}

    def renumbered(self, boards: Boards, spelling: dict[int, int]) -> Boards:
        ours = np.zeros(max(spelling, default=0) + 1, np.int64)
        ours[list(spelling)] = list(map(self._number, spelling.values()))
        return self.fitted(ours.take(boards))

    def _number(self, bits: int) -> int:
        number = self._numbers.setdefault(bits, len(self._bits))
        if number == len(self._bits):
            self._bits.append(bits)
            if number == len(self._triples):
                room = (0, number + 16), (0, 0)
                self._triples, self._filled = np.pad(self._triples, room), np.pad(self._filled, room)
            self._triples[number] = [bits >> slot & 7 for slot in range(self._length)]
        return number


def apply(boards: Boards, change: Change) -> None:
    at = np.arange(1, boards.size, boards.shape[1])
    at += change.places
    boards.reshape(-1)[at] = change.numbers
