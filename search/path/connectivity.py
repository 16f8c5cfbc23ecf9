"""The column test, against the rule as the statement gives it."""

from functools import cache
from itertools import product

from game.errors import InputError
from game.path.rules import from_rows, has_path
from search.path.solvers import minimax


@cache
def agrees(width: int) -> bool:
    """Whether, of all the ways to colour this width, the column test and play allow exactly those with a path."""
    reachable = minimax(width)
    for masks in product(range(1 << width), repeat=2):
        rows = ["".join(".#"[mask >> column & 1] for column in range(width)) for mask in masks]
        try:
            accepted = from_rows(rows).as_rows() == rows
        except InputError:
            accepted = False
        if not has_path(rows) == accepted == (masks in reachable):
            return False
    return True
