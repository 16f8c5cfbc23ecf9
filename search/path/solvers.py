"""Two Path Game solvers that use no shortcut, and a comparison of all four on every legal board of a width."""

from collections.abc import Iterable, Iterator
from functools import cache, reduce
from itertools import count
from operator import xor
from types import ModuleType
from typing import NamedTuple

from game.bits import bits
from game.path.rules import PathBoard

Masks = tuple[int, int]
"""The black cells of each row, a bit for each column."""


class Mistake(NamedTuple):
    board: PathBoard
    reason: str


def _least_absent(values: Iterable[int]) -> int:
    present = set(values)
    return next(value for value in count() if value not in present)


def _moves(masks: Masks, width: int) -> Iterator[Masks]:
    top, bottom = masks
    whole = (1 << width) - 1
    for column in bits(whole & ~(top | bottom | bottom << 1 | bottom >> 1)):
        yield top | 1 << column, bottom
    for column in bits(whole & ~(bottom | top | top << 1 | top >> 1)):
        yield top, bottom | 1 << column


def minimax(width: int) -> dict[Masks, int]:
    """Every legal board, all of which play reaches from the white one, with its Grundy number. Zero is a loss."""
    values: dict[Masks, int] = {}

    def value(masks: Masks) -> int:
        if masks not in values:
            values[masks] = _least_absent(map(value, _moves(masks, width)))
        return values[masks]

    value((0, 0))
    return values


@cache
def _gap_value(length: int, left: int | None, right: int | None) -> int:
    """Of so many white columns between black cells in the given rows; None is the board's edge."""
    return _least_absent(
        _gap_value(column, left, row) ^ _gap_value(length - 1 - column, row, right)
        for column in range(length)
        for row in (0, 1)
        if not (column == 0 and left == 1 - row) and not (column == length - 1 and right == 1 - row)
    )


def grundy_by_table(board: PathBoard) -> int:
    """Black cells split the board into gaps that are separate games."""
    columns, rows = [-1, *board.columns, board.width], [None, *board.rows, None]
    return reduce(
        xor, (_gap_value(columns[i + 1] - columns[i] - 1, rows[i], rows[i + 1]) for i in range(len(rows) - 1))
    )


def compare(shortcuts: ModuleType, width: int) -> int | Mistake:
    """The number of legal boards, or the first on which a solver or the winning move is wrong."""
    values = minimax(width)
    for masks, value in values.items():
        columns = list(bits(masks[0] | masks[1]))
        board = PathBoard(width, [masks[1] >> column & 1 for column in columns], columns)
        if grundy_by_table(board) != value:
            raise AssertionError(f"the Grundy table and minimax disagree on {board.as_rows()}")
        try:
            reason = _fault(shortcuts, board, masks, values)
        except Exception as error:
            reason = f"a shortcut raises {error!r}"
        if reason:
            return Mistake(board, reason)
    return len(values)


def _fault(shortcuts: ModuleType, board: PathBoard, masks: Masks, values: dict[Masks, int]) -> str | None:
    value, move = values[masks], shortcuts.winning_move(*board)
    if (move is not None) != (value != 0):
        return "the XOR rule names the wrong winner"
    if shortcuts.wins_by_peeling(*board) != (value != 0):
        return "peeling names the wrong winner"
    if shortcuts.grundy(*board) != value:
        return "the XOR is not the Grundy number"
    if move is not None:
        row, column = move
        on_board = row in (0, 1) and 0 <= column < board.width
        if not on_board or values.get((masks[0] | (1 - row) << column, masks[1] | row << column)) != 0:
            return f"the move {row},{column} does not win"
    return None
