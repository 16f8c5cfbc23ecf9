"""Games as the sample grader's input and output, and positions as rows of cells."""

from collections.abc import Iterable
from itertools import product

from game.errors import InputError
from game.text import lines, parse_pair, quote
from game.tiling.rules import BLACK, BLOCKS, WHITE, Block, Cell, square

MAX_SLOTS = 1_000_000

_SPELLINGS = {str(block): block for block in BLOCKS}
_COLOURS = {"#": BLACK, "1": BLACK, ".": WHITE, "0": WHITE, "?": None, "-": None}
_BLOCKS: dict[tuple[int | None, ...], Block] = {block: block for block in BLOCKS}


def parse_input(text: str) -> tuple[int, int, list[Block]]:
    rows = lines(text)
    number, words = next(rows, (0, []))
    if not words:
        raise InputError("the input is empty: expected `N M` on line 1")
    n, m = parse_pair(number, words, "`N M`")
    if min(n, m) < 1 or n * m > MAX_SLOTS:
        raise InputError(f"line {number}: N and M must be at least 1, and N*M at most {MAX_SLOTS:,}, not {n} x {m}")
    blocks: list[Block] = []
    for number, words in rows:
        tiles = "".join(words)
        if tiles == "1111":
            raise InputError(f"line {number}: a block is never all black")
        if tiles not in _SPELLINGS:
            raise InputError(f"line {number}: expected four tiles, each 0 or 1, but found {quote(words)}")
        if len(blocks) == n * m:
            raise InputError(f"line {number}: too many blocks: a {n} x {m} board takes {n * m}")
        blocks.append(_SPELLINGS[tiles])
    if len(blocks) < n * m:
        raise InputError(f"line {number}: too few blocks: a {n} x {m} board takes {n * m}, but found {len(blocks)}")
    return n, m, blocks


def parse_moves(text: str, at_most: int) -> list[Cell]:
    moves: list[Cell] = []
    for number, words in lines(text):
        if len(moves) == at_most:
            raise InputError(f"line {number}: too many moves: the input has {at_most} blocks")
        moves.append(parse_pair(number, words, "`R C`"))
    return moves


def format_input(n: int, m: int, blocks: Iterable[Block]) -> str:
    return f"{n} {m}\n" + "".join(f"{tl} {tr} {bl} {br}\n" for tl, tr, bl, br in blocks)


def format_moves(moves: Iterable[Cell]) -> str:
    return "".join(f"{row} {column}\n" for row, column in moves)


def parse_position(text: str) -> tuple[int, int, list[tuple[Cell, Block]]]:
    """N, M and the blocks already placed."""
    rows = [(number, "".join(words)) for number, words in lines(text)]
    if not rows:
        raise InputError("the position is empty")
    width = len(rows[0][1])
    for number, row in rows:
        if rest := row.lstrip("".join(_COLOURS)):
            raise InputError(f"line {number}: expected one of {' '.join(_COLOURS)}, but found {rest[0]!r}")
        if len(row) != width:
            raise InputError(f"line {number}: this row has {len(row)} cells, and the first has {width}")
    if len(rows) % 2 or width % 2 or len(rows) * width > 4 * MAX_SLOTS:
        raise InputError(
            f"line {rows[-1][0]}: a grid has 2N x 2M cells, with N*M at most {MAX_SLOTS:,}, not {len(rows)} x {width}"
        )
    placed = []
    for slot in product(range(0, len(rows), 2), range(0, width, 2)):
        tiles = tuple(_COLOURS[rows[y][1][x]] for y, x in square(slot))
        if tiles in _BLOCKS:
            placed.append((slot, _BLOCKS[tiles]))
        elif tiles != (None,) * 4:
            fault = "is only partly covered" if None in tiles else "holds an all-black block"
            raise InputError(f"line {rows[slot[0]][0]}: the slot at {slot} {fault}")
    return len(rows) // 2, width // 2, placed
