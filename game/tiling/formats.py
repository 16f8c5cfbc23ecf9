"""Games as the sample grader's input and output, and positions as rows of cells."""

from collections.abc import Iterable
from itertools import product

from game.errors import InputError
from game.text import lines, numbered, parse_pair, quote
from game.tiling.rules import BLACK, BLOCKS, WHITE, Block, Cell, square

MAX_SLOTS = 1_000_000

_SPELLINGS = {str(block): block for block in BLOCKS}
_COLOURS = {"#": BLACK, "1": BLACK, ".": WHITE, "0": WHITE, "?": None, "-": None}
_BLOCKS: dict[tuple[int | None, ...], Block] = {block: block for block in BLOCKS}


def parse_input(text: str) -> tuple[int, int, list[Block]]:
    rows = text.splitlines()
    first, words = next(numbered(rows), (0, []))
    if not words:
        raise InputError("the input is empty: expected `N M` on line 1")
    n, m = parse_pair(first, words, "`N M`")
    if min(n, m) < 1 or n * m > MAX_SLOTS:
        raise InputError(f"line {first}: N and M must be at least 1, and N*M at most {MAX_SLOTS:,}, not {n} x {m}")
    # A long input has few different lines, so each is read once.
    meanings = {row: _SPELLINGS.get("".join(row.split())) for row in set(rows[first:]) if row.strip()}
    blocks = list(filter(None, map(meanings.get, rows[first:])))
    if None in meanings.values() or len(blocks) != n * m:
        raise InputError(_first_fault(rows, n, m))
    return n, m, blocks


def _first_fault(rows: list[str], n: int, m: int) -> str:
    for count, (number, words) in enumerate(numbered(rows)):
        tiles = "".join(words)
        if count and tiles == "1111":
            return f"line {number}: a block is never all black"
        if count and tiles not in _SPELLINGS:
            return f"line {number}: expected four tiles, each 0 or 1, but found {quote(words)}"
        if count > n * m:
            return f"line {number}: too many blocks: a {n} x {m} board takes {n * m}"
    return f"line {number}: too few blocks: a {n} x {m} board takes {n * m}, but found {count}"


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
