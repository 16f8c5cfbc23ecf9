"""Boards on which to try a solution of the Path Game."""

import random
from collections.abc import Iterator

from game.path.rules import Rows, has_path

WIDEST = 1000
"""The contest's limit."""

_FOLLOWERS = {"..": ("..", "#.", ".#"), "#.": ("..", "#."), ".#": ("..", ".#")}
"""The columns that may come after each."""
_NEAR_ARRAY_SIZES = [size + step for size in (32, 50, 64, 100, 128, 256, 500, 512) for step in (-1, 0, 1)]


def _rows(columns: list[str]) -> Rows:
    return "".join(column[0] for column in columns), "".join(column[1] for column in columns)


def size(rows: Rows) -> tuple[int, int]:
    return len(rows[0]), rows[0].count("#") + rows[1].count("#")


def every_board(width: int) -> list[Rows]:
    """The legal ones, with the fewest black cells first."""
    boards: list[list[str]] = [[]]
    for _ in range(width):
        boards = [[*board, column] for board in boards for column in _FOLLOWERS[board[-1] if board else ".."]]
    return sorted(map(_rows, boards), key=size)


def shaped_boards(least_width: int) -> Iterator[list[Rows]]:
    """Rounds without end, each by rising width. The first is short, so that even a slow solution meets the widest."""
    generator = random.Random(0)
    bits = [1 << power for power in range(WIDEST.bit_length())]
    first = [_rows([".."] * width) for width in (33, 100, WIDEST - 1, WIDEST)] + [_shaped(WIDEST, generator)]
    yield sorted(first + [_rows([".."] * bit + ["#."]) for bit in bits], key=size)
    yield sorted((rows for bit in bits for rows in _one_bit_apart(bit)), key=size)
    while True:
        widths = [*range(least_width, 31), *_NEAR_ARRAY_SIZES, *generator.sample(range(31, WIDEST), 5)]
        yield [_shaped(width, generator) for width in sorted([*widths, WIDEST - 1, WIDEST])]


def _one_bit_apart(bit: int) -> Iterator[Rows]:
    """The least and the greatest margins that differ in just this bit, each way round.

    The bit is the whole Grundy number, so a solution that loses it names the wrong winner.
    """
    for middle in ["#."], [".#", "..", ".#", "..", ".#"]:
        greatest = max(margin for margin in range((WIDEST - len(middle) - bit) // 2 + 1) if not margin & bit)
        for margin in 0, greatest:
            columns = [".."] * margin + middle + [".."] * (margin + bit)
            yield from (_rows(columns), _rows(columns[::-1]))


def _shaped(width: int, generator: random.Random) -> Rows:
    """Nearly every random board is Snuke's. It is in doubt only if the white margins are nearly equal."""
    left = generator.randrange(generator.choice([min(4, width // 2), width // 2]) + 1)
    right = generator.choice([left, left, left ^ 1, left + 2, generator.randrange(width)])
    length = generator.choice([width - left - right] * 5 + [1, 0])
    if length <= 0:
        return _rows([".."] * width)
    left, density = min(left, width - length), generator.choice([0, 2 / length, 0.1, 0.5, 1])
    middle = [generator.choice(["#.", ".#"])]
    while len(middle) < length:
        is_last = len(middle) == length - 1
        is_black = is_last or (generator.random() < density and generator.random() < 0.9)
        middle.append(generator.choice(_FOLLOWERS[middle[-1]][1:]) if is_black else "..")
    columns = [".."] * left + middle + [".."] * (width - left - length)
    return _rows(columns[:: generator.choice([1, -1])])


def smaller_boards(rows: Rows) -> Iterator[Rows]:
    """Legal boards with some columns cut out or made white, the boldest changes first."""
    columns = list(map("".join, zip(*rows, strict=True)))
    width = len(columns)
    lengths = [1 << power for power in reversed(range(width.bit_length()))]
    for length in lengths:
        starts = sorted({*range(0, width - length + 1, max(length, width // 16)), width - length})
        cuts = [columns[length:-length], *(columns[:start] + columns[start + length :] for start in starts)]
        yield from filter(has_path, map(_rows, cuts))
    for length in lengths:
        for start in range(0, width, length):
            whitened = [".." if start <= x < start + length else column for x, column in enumerate(columns)]
            yield from [_rows(whitened)] * (whitened != columns)
