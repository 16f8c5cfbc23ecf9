"""The free slots of each column form an interval; shrink the outermost open column."""

from dataclasses import dataclass
from typing import Optional


@dataclass
class Column:
    index: int
    first: int
    last: int

    @property
    def full(self) -> bool:
        return self.first > self.last

    def take(self, from_top: bool) -> int:
        if from_top:
            self.first += 1
            return self.first - 1
        self.last -= 1
        return self.last + 1


class Board:
    def __init__(self, height: int, width: int) -> None:
        self.columns = [Column(j, 0, height - 1) for j in range(width)]

    def place(self, at_top: bool, at_left: bool) -> tuple[int, int]:
        position = 0 if at_left else -1
        column = self.columns[position]
        row = column.take(at_top)
        if column.full:
            self.columns.pop(position)
        return row, column.index


_board: Optional[Board] = None


def init(N: int, M: int) -> None:
    global _board
    _board = Board(N, M)


def receive_block(TL: int, TR: int, BL: int, BR: int) -> tuple[int, int]:
    assert _board is not None, "init() must be called first"
    at_left = TR == 0 or BR == 0
    at_top = (BR if at_left else BL) == 0
    row, col = _board.place(at_top=at_top, at_left=at_left)
    return 2 * row, 2 * col
