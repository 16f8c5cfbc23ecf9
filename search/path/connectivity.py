"""The Path Game's rule as the statement gives it: a path of side-adjacent white cells from left to right."""

from collections.abc import Sequence
from functools import cache
from itertools import product

import networkx as nx

from game.errors import InputError
from game.path.rules import from_rows
from search.path.solvers import minimax


def has_path(rows: Sequence[str]) -> bool:
    width = len(rows[0])
    grid = nx.grid_2d_graph(2, width)
    grid.add_edges_from(edge for row in (0, 1) for edge in (("left", (row, 0)), ((row, width - 1), "right")))
    grid.remove_nodes_from((row, column) for row in (0, 1) for column in range(width) if rows[row][column] == "#")
    return nx.has_path(grid, "left", "right")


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
