"""State graphs as evidence: their text format, and a check that needs no search engine."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from game.advice import NextStep
from game.errors import Undecided
from game.tiling.bitboard import Bitboard
from game.tiling.graph import Graph
from game.tiling.rules import BLOCKS, Block, Cell
from game.tiling.subtasks import Subtask

MAX_STATES = 20_000

S = TypeVar("S", bound=Hashable)
Player = Callable[[S, Block], tuple[Cell, S] | None]
Started = tuple[Player[S], S]
"""With its first state."""

_NUMBERS = {str(block).encode(): number for number, block in enumerate(BLOCKS)}


class BadGraph(Exception):
    pass


def file_name(n: int, m: int) -> str:
    return f"{n}x{m}.graph"


def dump(graph: Graph) -> bytes:
    """A line `TURN STATE BLOCK ROW COLUMN NEXT` for each edge."""
    return "".join(
        f"{turn} {state} {BLOCKS[block]} {row} {column} {target}\n"
        for turn, layer in enumerate(graph)
        for state, edges in enumerate(layer)
        for block, row, column, target in edges
    ).encode()


def load(data: bytes) -> Started[tuple[int, int]]:
    """The graph as a player, whose state is a turn and a number."""
    edges = {}
    for number, line in enumerate(data.splitlines(), 1):
        try:
            turn, state, block, row, column, target = line.split()
            key = (int(turn), int(state)), BLOCKS[_NUMBERS[block]]
            edges[key] = (int(row), int(column)), (int(turn) + 1, int(target))
        except (ValueError, KeyError):
            raise BadGraph(f"line {number} is not an edge") from None
        if len(edges) < number:
            raise BadGraph(f"line {number} repeats an edge")
    return lambda state, block: edges.get((state, block)), (0, 0)


def check(subtask: Subtask, n: int, m: int, graph: Started[Any], strategy: Started[Any]) -> int:
    """Follow every block sequence through the graph, the strategy and the rules. Return the states met."""
    (stored, root), (player, start) = graph, strategy
    bitboard = Bitboard(n, m)
    layer = {(root, start, bitboard.start, subtask.stock(n, m))}
    states = 1
    for turn in range(n * m):
        following = set()
        for node, state, position, stock in layer:
            for block, rest in subtask.offers(stock):
                edge, answer = stored(node, block), player(state, block)
                if edge is None:
                    raise BadGraph(f"a state of turn {turn} has no edge for block {block}")
                if answer is None or answer[0] != edge[0]:
                    raise BadGraph(f"the strategy does not make the move {edge[0]} at turn {turn} for block {block}")
                after = bitboard.play(position, block, edge[0])
                if after is None:
                    raise BadGraph(f"the move {edge[0]} at turn {turn} for block {block} loses")
                following.add((edge[1], answer[1], after, rest))
            if states + len(following) > 2 * MAX_STATES:
                raise Undecided(f"following the graph takes over {2 * MAX_STATES:,} states", NextStep.PROVE_AFRESH)
        layer = following
        states += len(layer)
    return states
