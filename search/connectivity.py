"""The Path Game's rule as the statement gives it: a path of side-adjacent white cells from left to right."""

from collections.abc import Sequence

import networkx as nx


def has_path(rows: Sequence[str]) -> bool:
    width = len(rows[0])
    grid = nx.grid_2d_graph(2, width)
    grid.add_edges_from(edge for row in (0, 1) for edge in (("left", (row, 0)), ((row, width - 1), "right")))
    grid.remove_nodes_from((row, column) for row in (0, 1) for column in range(width) if rows[row][column] == "#")
    return nx.has_path(grid, "left", "right")
