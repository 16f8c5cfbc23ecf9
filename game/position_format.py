"""A Tiling Game position as text: a line for each row of cells. `#` or 1 is black, `.` or 0 white, `?` or `-` free."""

from itertools import product

from game.errors import InputError
from game.formats import MAX_SLOTS, lines
from game.rules import BLACK, BLOCKS, WHITE, Block, Cell, square

_COLOURS = {"#": BLACK, "1": BLACK, ".": WHITE, "0": WHITE, "?": None, "-": None}
_BLOCKS: dict[tuple[int | None, ...], Block] = {block: block for block in BLOCKS}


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
