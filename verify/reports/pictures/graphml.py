"""A state graph as GraphML."""

from collections import defaultdict

import networkx as nx

from game.tiling.graph import Graph
from game.tiling.rules import BLOCKS


def draw(graph: Graph) -> str:
    """A node `TURN.STATE` for each state, and an edge for each move, with all the blocks that get it."""
    result: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    result.add_node("0.0", turn=0)
    for turn, layer in enumerate(graph):
        for state, edges in enumerate(layer):
            blocks = defaultdict(list)
            for block, *outcome in edges:
                blocks[tuple(outcome)].append(str(BLOCKS[block]))
            for (row, column, target), group in blocks.items():
                source, node = f"{turn}.{state}", f"{turn + 1}.{target}"
                result.add_node(node, turn=turn + 1)
                result.add_edge(source, node, f"{source}-{group[0]}", blocks=" ".join(group), row=row, column=column)
    return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', *nx.generate_graphml(result), ""])
