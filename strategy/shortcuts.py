"""The two published shortcuts for the Path Game: peeling, from snuke's Codeforces post on TopCoder SRM 637, and XOR,
from a comment on it. Both work from the width and the black cells, given from left to right as `rows` and `columns`.

The arithmetic is in loop-free helpers, which the proof translates from this very file. The functions after them only
fold those helpers over the gaps.
"""

from __future__ import annotations


def gap_parity(row: int, column: int, next_row: int, next_column: int) -> int:
    """What the gap between two neighbouring black cells adds to the XOR."""
    return (next_column - column + (row == next_row)) % 2


def xor_is_zero(width: int, first: int, last: int, parity: int) -> bool:
    """Whether `left ^ right ^ parity == 0` for the two margins, in a form that is linear."""
    left, right = first, width - 1 - last
    return left // 2 == right // 2 and (left + right + parity) % 2 == 0


def white_is_lost(width: int) -> bool:
    return width % 2 == 0


def white_move(width: int) -> tuple[int, int]:
    return 0, width // 2


def wins_in_a_gap(width: int, first: int, last: int, parity: int) -> bool:
    """In a won position, whether to play in an odd gap, and not in a margin."""
    return parity == 1 and xor_is_zero(width, first, last, 0)


def gap_move(row: int, column: int) -> tuple[int, int]:
    """A move in the odd gap after this black cell."""
    return row, column + 1


def margin_move(width: int, first_row: int, first: int, last_row: int, last: int, parity: int) -> tuple[int, int]:
    """Cut the longer margin down to the shorter, in the row that makes the parity even."""
    left, right = first, width - 1 - last
    distance = abs(left - right)
    same_row = (distance + parity) % 2 == 1
    if distance == 1 and not same_row:
        # That cell would cut the path. One further out leaves margins that differ in their last bit, and odd parity.
        distance = 2
    if left > right:
        return (first_row if same_row else 1 - first_row), first - distance
    return (last_row if same_row else 1 - last_row), last + distance


def peeled_is_lost(width: int, first: int, last: int, count: int, ends_differ: int) -> bool:
    """Drop two white columns from each side, as often as possible, and then look at the two outer columns."""
    left, right = first, width - 1 - last
    layers = min(left, right) // 2
    if max(left, right) - 2 * layers >= 2:
        return False
    # The game ends with only the path white: a cell for each column, and one more for each change of row.
    moves_left = width - 4 * layers - count - ends_differ
    return moves_left % 2 == 0


def peeled_white_is_lost(width: int) -> bool:
    return (True, False, True, False)[width % 4]


def parity_of_gaps(rows: list[int], columns: list[int]) -> int:
    return sum(map(gap_parity, rows, columns, rows[1:], columns[1:])) % 2


def grundy(width: int, rows: list[int], columns: list[int]) -> int:
    """The XOR itself."""
    if not columns:
        return int(not white_is_lost(width))
    return columns[0] ^ (width - 1 - columns[-1]) ^ parity_of_gaps(rows, columns)


def wins_by_peeling(width: int, rows: list[int], columns: list[int]) -> bool:
    if not columns:
        return not peeled_white_is_lost(width)
    return not peeled_is_lost(width, columns[0], columns[-1], len(columns), int(rows[0] != rows[-1]))


def winning_move(width: int, rows: list[int], columns: list[int]) -> tuple[int, int] | None:
    """By the XOR rule: a move that wins, or None if the player to move has lost."""
    if not columns:
        return None if white_is_lost(width) else white_move(width)
    first, last, parity = columns[0], columns[-1], parity_of_gaps(rows, columns)
    if xor_is_zero(width, first, last, parity):
        return None
    if wins_in_a_gap(width, first, last, parity):
        odd = list(map(gap_parity, rows, columns, rows[1:], columns[1:])).index(1)
        return gap_move(rows[odd], columns[odd])
    return margin_move(width, rows[0], first, rows[-1], last, parity)
