"""The Tiling Game as the statement gives it. Every refutation is replayed through this referee.

The grid has 2N x 2M cells, which form N x M slots. Charos puts each block on a free slot, and loses when a move is
illegal or some 2 x 2 window of cells, aligned with the slots or not, is all black.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import product
from typing import NamedTuple

WHITE, BLACK = 0, 1

Cell = tuple[int, int]
"""Row and column. A move and a window are each named by their top-left cell."""
Board = tuple[int, int]
"""N and M."""


class Block(NamedTuple):
    tl: int
    tr: int
    bl: int
    br: int

    def __str__(self) -> str:
        return "".join(map(str, self))


BLOCKS = tuple(Block(*tiles) for tiles in product((WHITE, BLACK), repeat=4) if WHITE in tiles)
"""The 15 blocks. Each one's index is its tiles read as a binary number."""


class Cause(StrEnum):
    MOVE = "wrong move"
    CRASH = "crash"
    MEMORY = "memory"
    TIME = "time"
    OUTPUT = "output"


class Finding(NamedTuple):
    """Undefined behaviour that the sanitizers have seen."""

    what: str
    line: int | None
    n: int = 0
    m: int = 0
    opening: tuple[Block, ...] = ()
    """The blocks up to the one at which it happens."""

    def __str__(self) -> str:
        return f"{self.what} at line {self.line}" if self.line else self.what


class Loss(NamedTuple):
    turn: int
    """How many blocks were placed without harm before the loss."""
    reason: str
    window: Cell | None = None
    in_play: bool = True
    """If not, the strategy failed before it was given a block."""
    cause: Cause = Cause.MOVE
    undefined: Finding | None = None


class Game(NamedTuple):
    """A whole input, the moves up to the end or the loss, and the referee's ruling."""

    n: int
    m: int
    blocks: tuple[Block, ...]
    moves: tuple[Cell, ...]
    loss: Loss | None


def square(corner: Cell) -> tuple[Cell, Cell, Cell, Cell]:
    """The cells of a slot or window, in the order TL, TR, BL, BR."""
    row, column = corner
    return (row, column), (row, column + 1), (row + 1, column), (row + 1, column + 1)


def is_far_outside(move: Cell) -> bool:
    """Whether a move is too large to record. It counts as no move, and loses like any other outside the grid."""
    return (abs(move[0]) | abs(move[1])) >> 62 > 0


class Grid:
    def __init__(self, n: int, m: int) -> None:
        self.n, self.m = n, m
        self.colours: list[list[int | None]] = [[None] * (2 * m) for _ in range(2 * n)]

    def objection(self, move: Cell) -> str | None:
        """Why the move is illegal, if it is."""
        row, column = move
        if not (0 <= row < 2 * self.n and 0 <= column < 2 * self.m):
            return "is outside the grid"
        if row % 2 or column % 2:
            return "has an odd coordinate"
        if self.colours[row][column] is not None:
            return "is on a slot already taken"
        return None

    def place(self, block: Block, move: Cell) -> None:
        row, column = move
        self.colours[row][column : column + 2] = block.tl, block.tr
        self.colours[row + 1][column : column + 2] = block.bl, block.br

    def windows_touching(self, move: Cell) -> Iterator[Cell]:
        row, column = move
        rows = range(max(row - 1, 0), min(row + 2, 2 * self.n - 1))
        columns = range(max(column - 1, 0), min(column + 2, 2 * self.m - 1))
        return product(rows, columns)

    def is_black(self, window: Cell) -> bool:
        colours, (y, x) = self.colours, window
        return BLACK == colours[y][x] == colours[y][x + 1] == colours[y + 1][x] == colours[y + 1][x + 1]

    def is_exposed(self, window: Cell) -> bool:
        """Whether the window has a covered cell, and all its covered cells are black."""
        colours = [self.colours[y][x] for y, x in square(window)]
        return BLACK in colours and WHITE not in colours


def referee(n: int, m: int, blocks: Sequence[Block], moves: Sequence[Cell], fault: str = "gave no move") -> Game:
    """Judge a game. If the moves run out before the blocks do, `fault` says what the strategy did instead."""
    grid = Grid(n, m)

    def lost(turn: int, reason: str, window: Cell | None = None, cause: Cause = Cause.MOVE) -> Game:
        return Game(n, m, tuple(blocks), tuple(moves[: turn + 1]), Loss(turn, reason, window, cause=cause))

    for turn, block in enumerate(blocks):
        if turn == len(moves):
            return lost(turn, f"at block {turn + 1} the strategy {fault}", cause=Cause.CRASH)
        move = moves[turn]
        if objection := grid.objection(move):
            return lost(turn, f"move {turn + 1}, to {move}, {objection}")
        grid.place(block, move)
        for window in grid.windows_touching(move):
            if grid.is_black(window):
                return lost(turn, f"move {turn + 1}, to {move}, turns the window at {window} black", window)
    return Game(n, m, tuple(blocks), tuple(moves), None)
