"""Plays every move of a searched graph again, under the sanitizers and as a judge would.

The search's own heap forgives a write to freed memory, and its games never come to the end of the program.
"""

from collections.abc import Iterator

from game.progress import Progress
from game.tiling.attack import Attack
from game.tiling.graph import Graph
from game.tiling.rules import BLOCKS
from hosts.player import Player
from hosts.setting import BARE, SANITIZED
from semantics.source import Source

Turn = tuple[int, int, int]
"""A block's number, and the move."""


def failed_game(source: Source, n: int, m: int, graph: Graph, progress: Progress) -> Attack | None:
    """A whole game that the file fails, or plays otherwise than the graph does."""
    games = list(covering_games(graph))
    for setting in SANITIZED, BARE:
        progress(None, f"to playing {len(games):,} games again on {n} x {m}")
        with Player(source, setting) as player:
            if (failed := player.first_to_differ(n, m, games)) is not None:
                return Attack(n, m, tuple(BLOCKS[block] for block, _, _ in games[failed]))
    return None


def covering_games(graph: Graph) -> Iterator[list[Turn]]:
    """Between them they take every edge."""
    untaken = [[list(edges) for edges in layer] for layer in graph]
    ways: dict[int, list[Turn]] = {0: []}
    for turn, layer in enumerate(graph):
        for state, way in ways.items():
            while untaken[turn][state]:
                game, here = list(way), state
                for later in range(turn, len(graph)):
                    block, row, column, here = (
                        untaken[later][here].pop() if untaken[later][here] else graph[later][here][0]
                    )
                    game.append((block, row, column))
                yield game
        ways = {edge[3]: [*way, edge[:3]] for state, way in ways.items() for edge in layer[state]}
