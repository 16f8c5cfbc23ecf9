"""Path Game boards as text: two rows, TopCoder's `{"#..", "..."}`, or a width and then a black cell on each line."""

import re

from game.errors import InputError
from game.path.rules import PathBoard, from_cells, from_rows
from game.text import lines, quote

_NUMBER = r"-?[0-9]{1,19}+"
_CELL = rf"{_NUMBER}(?:[^\S\n]*+,[^\S\n]*+|[^\S\n]++){_NUMBER}"
_WIDTH_AND_CELLS = re.compile(rf"\s*+(?:{_NUMBER}[^\S\n]*+(?:\n|\Z)\s*+(?:{_CELL}[^\S\n]*+(?:\n|\Z)\s*+)*+)?")
_TOPCODER = re.compile(r'\s*+[{\[]\s*+"([^"]*+)"\s*+,\s*+"([^"]*+)"\s*+[}\]]\s*+')


def parse_cell(text: str) -> tuple[int, int]:
    if not re.fullmatch(_CELL, text.strip()):
        raise InputError(f"expected a black cell as ROW,COLUMN, but found {quote([text])}")
    row, column = map(int, text.replace(",", " ").split())
    return row, column


def parse_board(text: str) -> PathBoard:
    first = text.lstrip()[:1]
    if not first:
        raise InputError("the board is empty")
    if first in "{[":
        if not (found := _TOPCODER.fullmatch(text)):
            raise InputError('expected two quoted rows in braces, as in {"#..", "..."}')
        return from_rows(found.groups())
    if first in "-0123456789":
        return _parse_cells("\n".join(text.splitlines()))
    rows = [(number, "".join(words)) for number, words in lines(text)]
    for number, row in rows:
        if rest := row.lstrip(".#"):
            raise InputError(f"line {number}: expected `.` or `#`, but found {rest[0]!r}")
    return from_rows([row for _, row in rows])


def _parse_cells(text: str) -> PathBoard:
    # One pattern for the whole text is several times faster than a loop over a million lines.
    found = _WIDTH_AND_CELLS.match(text)
    assert found
    if found.end() < len(text):
        number, line = text.count("\n", 0, found.end()) + 1, text[found.end() :].partition("\n")[0]
        expected = "a black cell as ROW,COLUMN" if found[0].strip() else "the width alone"
        raise InputError(f"line {number}: expected {expected}, but found {quote([line])}")
    numbers = map(int, text.replace(",", " ").split())
    return from_cells(next(numbers), zip(numbers, numbers, strict=True))
