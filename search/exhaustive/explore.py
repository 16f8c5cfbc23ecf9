"""Every block sequence on one board, breadth first, with equal states merged.

Every state of a layer meets every block that may come next, and every move is judged. So if the last layer is reached,
every sequence of the subtask has been covered, and none loses.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.errors import Undecided
from game.progress import Progress, silent
from game.tiling.attack import Attack
from game.tiling.graph import Graph
from game.tiling.rules import BLOCKS, Block
from game.tiling.subtasks import Subtask
from hosts.automaton import Automaton, Fault, Integers, block_groups
from search.exhaustive.cores import Cores, count_states
from search.exhaustive.layers import BATCH, Edges, Geometry, Layer, Lost, Merged, expand, merge

_KEPT_BYTES = 31 << 20
"""Once glibc has freed a block of this size it keeps smaller ones, and the arrays of a turn cost no page faults."""
_TRAIL_STATES = 500_000
"""Past this, how each state was reached is not kept, and a loss is traced by searching again."""


@dataclass(frozen=True)
class Exploration:
    states: int
    attack: Attack | None = None
    graph: Graph | None = None


class TooManyStates(Undecided):
    pass


class _Origins(NamedTuple):
    """For each state of a layer, one state of the layer before and the block that leads from it."""

    sources: Integers
    blocks: Integers


def explore(
    automaton: Automaton,
    subtask: Subtask,
    n: int,
    m: int,
    progress: Progress = silent,
    *,
    opening: Sequence[Block] = (),
    max_states: int | None = None,
    graph_states: int = 0,
    trace: bool = False,
    cores: Cores | None = None,
) -> Exploration:
    """Search one board. The state graph is returned if it has no more than `graph_states` states.

    With an `opening` it covers only the sequences that start so, and must not be given `cores`.
    Only an automaton that lives in this process, such as a machine, allows those.
    """
    try:
        state = automaton.start(n, m)
    except Fault:
        return Exploration(0, Attack(n, m, ()))
    np.empty(_KEPT_BYTES, np.uint8)
    geometry = Geometry(n, m)
    stock = np.array(subtask.stock(n, m), np.int32).reshape(-1, 1)
    layer = Layer(np.concatenate([state, stock]), geometry.lines.empty_board(), None)
    groups = block_groups(automaton, subtask)
    states = 1
    trail: list[_Origins] = []
    graph: Graph = []

    def expand_layer(layer: Layer) -> list[Edges]:
        offered = [(opening[turn],)] if turn < len(opening) else groups
        batches = [(group, start) for group in offered for start in range(0, layer.size, BATCH)]
        return [edges for batch in batches for edges in expand(automaton, subtask, geometry, layer, *batch)]

    def play(layer: Layer) -> Layer:
        return merge(geometry, layer, expand_layer(layer)).layer

    def report(further_turns: int = 0, further_states: int = 0) -> None:
        depth, count = turn + further_turns, states + further_states
        progress(depth / (n * m), f"{depth:,} of {n * m:,} blocks deep on {n} x {m}, {count:,} states")

    for turn in range(n * m):
        report()
        if max_states is not None and states > max_states:
            raise TooManyStates(f"{n} x {m} has over {max_states:,} states")
        if cores and layer.size > cores.share and states > graph_states:
            further = count_states(cores, play, geometry, layer, n * m - turn, report)
            if further is not None:
                return Exploration(states + further)
            cores = None
        try:
            edges = expand_layer(layer)
        except Lost as lost:
            if len(trail) < turn:
                return explore(automaton, subtask, n, m, progress, opening=opening, trace=True)
            return Exploration(states, Attack(n, m, (*_blocks_to(lost.state, trail), lost.block)))
        automaton.advance()
        merged = merge(geometry, layer, edges)
        states += merged.layer.size
        if trace or states <= _TRAIL_STATES:
            trail.append(_origins(edges, merged))
        if states <= graph_states:
            graph.append(_adjacency(layer.size, edges, merged))
        layer = merged.layer
    return Exploration(states, None, graph if states <= graph_states else None)


def _origins(edges: Sequence[Edges], merged: Merged) -> _Origins:
    chosen = merged.order[merged.is_first]
    numbers = np.array([BLOCKS.index(group.blocks[0]) for group in edges], np.int8)
    blocks = numbers.repeat([len(group.sources) for group in edges])
    return _Origins(np.concatenate([group.sources for group in edges])[chosen], blocks[chosen])


def _blocks_to(state: int, trail: Sequence[_Origins]) -> list[Block]:
    blocks = []
    for origins in reversed(trail):
        blocks.append(BLOCKS[origins.blocks[state]])
        state = origins.sources[state]
    return blocks[::-1]


def _adjacency(size: int, edges: Sequence[Edges], merged: Merged) -> list[list[tuple[int, int, int, int]]]:
    reached = np.empty(len(merged.order), np.int64)
    reached[merged.order] = merged.is_first.cumsum() - 1
    targets = iter(reached.tolist())
    nodes: list[list[tuple[int, int, int, int]]] = [[] for _ in range(size)]
    for group in edges:
        for source, row, column in zip(
            group.sources.tolist(), group.rows.tolist(), group.columns.tolist(), strict=True
        ):
            target = next(targets)
            nodes[source] += [(BLOCKS.index(block), row, column, target) for block in group.blocks]
    return [sorted(node) for node in nodes]
