"""The Path Game. On 2 rows and W columns, Snuke and then Sothe in turn blacken a white cell, and whoever destroys the
last white path from the left column to the right loses. So a player who cannot move safely has lost.

A path exists exactly when black cells in different rows are always at least two columns apart. That column test is
checked against `has_path` in `search.path.connectivity`.
"""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from game.errors import InputError

MAX_WIDTH = 10**18
PLAYERS = {True: "Snuke", False: "Sothe"}
"""The winner, by whether the player to move wins."""


Rows = tuple[str, str]
"""A board as TopCoder gives it."""


class PathBoard(NamedTuple):
    """The width, and the black cells from left to right."""

    width: int
    rows: list[int]
    columns: list[int]

    def as_rows(self) -> list[str]:
        cells = [["."] * self.width, ["."] * self.width]
        for row, column in zip(self.rows, self.columns, strict=True):
            cells[row][column] = "#"
        return ["".join(row) for row in cells]


def has_path(rows: Sequence[str]) -> bool:
    """The statement's definition: side-adjacent white cells join the left column to the right one."""
    unseen = {(y, x) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "."}
    reached = [(y, x) for y, x in unseen if x == 0]
    for y, x in reached:
        beside = unseen & {(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)}
        unseen -= beside
        reached += beside
    return any(x == len(rows[0]) - 1 for _, x in reached)


def from_cells(width: int, cells: Iterable[tuple[int, int]]) -> PathBoard:
    """The legal board with these black cells, each a row and a column counted from 0."""
    if not 1 <= width <= MAX_WIDTH:
        raise InputError(f"the width must be between 1 and 10^18, not {width}")
    keys = []
    for row, column in cells:
        if not (0 <= row <= 1 and 0 <= column < width):
            raise InputError(
                f"the cell {row},{column} is off the board: rows are 0 and 1, and columns 0 to {width - 1}"
            )
        keys.append(2 * column + row)
    keys.sort()
    keys[1:] = [key for earlier, key in zip(keys, islice(keys, 1, None), strict=False) if key != earlier]
    board = PathBoard(width, [key & 1 for key in keys], [key >> 1 for key in keys])
    rows, columns = board.rows, board.columns
    for i in range(1, len(keys)):
        if rows[i - 1] != rows[i] and columns[i] - columns[i - 1] < 2:
            cut = f"{rows[i - 1]},{columns[i - 1]} and {rows[i]},{columns[i]}"
            raise InputError(f"the board has no path: the black cells {cut} cut it")
    return board


def from_rows(rows: Sequence[str]) -> PathBoard:
    if isinstance(rows, str) or len(rows) != 2:
        raise InputError(f"a board has 2 rows, not {1 if isinstance(rows, str) else len(rows)}")
    for number, row in enumerate(rows):
        if rest := row.lstrip(".#"):
            raise InputError(f"row {number}, column {len(row) - len(rest)}: expected `.` or `#`, but found {rest[0]!r}")
    if len(rows[0]) != len(rows[1]):
        raise InputError(f"the rows differ in length: {len(rows[0])} and {len(rows[1])}")
    black = ((number, column) for number, row in enumerate(rows) for column, cell in enumerate(row) if cell == "#")
    return from_cells(len(rows[0]), black)
