"""One turn of the exhaustive search: give every state every block, judge each move, and merge equal results.

A state is the strategy's state, the stock of blocks, the filled slots and the exposed windows. Two are merged only
after all four have been compared in full.
"""

from bisect import bisect, bisect_left
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.tiling.rules import Block
from game.tiling.subtasks import Subtask
from hosts.automaton import Automaton, Fault, Integers
from search.exhaustive import lines, planes
from search.exhaustive.lines import Boards, Change, Lines
from search.exhaustive.planes import Patches, Planes, Windows
from search.exhaustive.sorting import sort_columns

BATCH = 1 << 15
_CACHED_BYTES = 1 << 19

_Builder = Callable[[Integers], Boards]


class Geometry:
    def __init__(self, n: int, m: int) -> None:
        self.n, self.m, self.lines, self.windows = n, m, Lines(n, m), Windows(n, m)


class Layer(NamedTuple):
    memory: Integers
    """A column for each state, in rising order: the strategy's state, and under it the stock."""
    filled: Boards
    exposed: Planes | None

    @property
    def size(self) -> int:
        return len(self.filled)

    def state(self, index: int) -> list[int]:
        return self.memory[:, index].tolist()  # type: ignore[no-any-return]

    def part(self, which: slice | Integers) -> "Layer":
        return Layer(self.memory[:, which], self.filled[which], None if self.exposed is None else self.exposed[which])


class Edges(NamedTuple):
    """The moves for one group of blocks, from some states of a layer."""

    blocks: tuple[Block, ...]
    sources: Integers
    rows: Integers
    columns: Integers
    memory: Integers
    change: Change
    flips: Patches | None
    """The windows that become, or stop being, exposed."""


class Lost(Exception):
    def __init__(self, state: int, block: Block) -> None:
        self.state, self.block = state, block


def expand(
    automaton: Automaton, subtask: Subtask, geometry: Geometry, layer: Layer, blocks: tuple[Block, ...], start: int
) -> list[Edges]:
    """Give a group of blocks that the strategy treats alike to a batch of states. Raises `Lost` at a losing move."""
    batch = layer.part(slice(start, start + BATCH))
    sources, states = np.arange(start, start + batch.size, dtype=np.int32), batch.memory
    if subtask.rationed:
        row = subtask.blocks.index(blocks[0]) - len(subtask.blocks)
        offered = np.flatnonzero(states[row])
        if not len(offered):
            return []
        sources, batch = sources[offered], batch.part(offered)
        states, stock = np.split(batch.memory, [-len(subtask.blocks)])
        stock[row] -= 1

    def require_none(losing: NDArray[Any], block: Block) -> None:
        if np.count_nonzero(losing):
            raise Lost(int(sources[np.flatnonzero(losing)[0]]), block)

    try:
        rows, columns, memory = automaton.step(states, blocks[0])
    except Fault as fault:
        raise Lost(int(sources[fault.index]), blocks[0]) from None
    if subtask.rationed:
        memory = np.concatenate([memory, stock])
    require_none(planes.off_the_slots(geometry.n, geometry.m, rows, columns), blocks[0])
    around, change = geometry.lines.play(batch.filled, rows, columns)
    require_none(around & planes.CENTRE, blocks[0])

    live = planes.UNTOUCHED.take(around)
    ever_live = int(np.bitwise_or.reduce(live))
    if batch.exposed is None and not any(ever_live & planes.NO_WHITE_FROM[block] for block in blocks):
        return [Edges(blocks, sources, rows, columns, memory, change, None)]
    before = 0 if batch.exposed is None else geometry.windows.read(batch.exposed, rows, columns)
    edges = []
    for block in blocks:
        after = (live | before) & planes.NO_WHITE_FROM[block]
        require_none(after & planes.COMPLETED[around], block)
        edges.append(Edges((block,), sources, rows, columns, memory, change, (after ^ before).astype(np.uint16)))
    return edges


class Merged(NamedTuple):
    layer: Layer
    order: Integers
    """The edges, counted through all the groups, with those that reach the same state side by side."""
    is_first: NDArray[np.bool_]
    """Where, in that order, each new state begins."""


def merge(geometry: Geometry, layer: Layer, edges: Sequence[Edges]) -> Merged:
    sources = np.concatenate([group.sources for group in edges])
    places, numbers = map(np.concatenate, zip(*(group.change for group in edges), strict=True))
    before = geometry.lines.fitted(layer.filled)

    def filled_after(chosen: Integers) -> Boards:
        filled = before.take(sources.take(chosen), axis=0)
        lines.apply(filled, Change(places.take(chosen), numbers.take(chosen)))
        return filled

    exposed = None
    if any(group.flips is not None for group in edges):
        exposed = geometry.windows.nothing_exposed(len(sources)) if layer.exposed is None else layer.exposed[sources]
        parts = np.split(exposed, np.cumsum([len(group.sources) for group in edges[:-1]], dtype=int))
        for group, part in zip(edges, parts, strict=True):
            if group.flips is not None:
                geometry.windows.flip(part, group.rows, group.columns, group.flips)
    return _distinct(np.concatenate([group.memory for group in edges], axis=1), before, filled_after, exposed)


def union(geometry: Geometry, layer: Layer, other: Layer) -> Layer:
    """Only the states of the layer that lie within the other's range can be equal to one of those."""
    low, high = (other.state(end) for end in (0, -1))
    start, stop = bisect_left(range(layer.size), low, key=layer.state), bisect(range(layer.size), high, key=layer.state)
    both = _joined(geometry, [layer.part(slice(start, stop)), other])
    middle = _distinct(both.memory, both.filled, lambda chosen: both.filled.take(chosen, axis=0), both.exposed).layer
    return _joined(geometry, [layer.part(slice(start)), middle, layer.part(slice(stop, None))])


def _joined(geometry: Geometry, layers: Sequence[Layer]) -> Layer:
    exposed = None
    if any(each.exposed is not None for each in layers):
        nothing = geometry.windows.nothing_exposed
        exposed = np.concatenate([nothing(each.size) if each.exposed is None else each.exposed for each in layers])
    filled = np.concatenate([geometry.lines.fitted(each.filled) for each in layers])
    return Layer(np.concatenate([each.memory for each in layers], axis=1), filled, exposed)


def _distinct(memory: Integers, like: Boards, filled_of: _Builder, exposed: Planes | None) -> Merged:
    """The boards are built on demand, in the shape of `like`."""
    if exposed is None:
        # Nearly always a strategy's state determines the board. So sort by state alone, and then confirm that.
        order, is_first = sort_columns(memory)
        firsts = np.flatnonzero(is_first)
        if (filled := _one_board_each(order, firsts, like, filled_of)) is not None:
            return Merged(Layer(memory.take(order.take(firsts), axis=1), filled, None), order, is_first)
    filled = filled_of(np.arange(memory.shape[1]))
    words = [plane.view(np.int64).T for plane in (filled, exposed) if plane is not None]
    order, is_first = sort_columns(np.concatenate([memory, *words]))
    is_exposed = exposed is not None and exposed.any()
    return Merged(Layer(memory, filled, exposed if is_exposed else None).part(order[is_first]), order, is_first)


def _one_board_each(order: Integers, firsts: Integers, like: Boards, filled_of: _Builder) -> Boards | None:
    """The board of each run in the order, unless some run has two. Only a few boards are built at a time."""
    distinct = np.empty((len(firsts), like.shape[1]), like.dtype)
    step = max(_CACHED_BYTES * len(firsts) // (like[0].nbytes * len(order)), 1)
    for start in range(0, len(firsts), step):
        filled = filled_of(order[firsts[start] : firsts[start + step] if start + step < len(firsts) else None])
        begins, words = firsts[start : start + step] - firsts[start], filled.view(np.uint64)
        differences = words[1:] != words[:-1]
        if np.count_nonzero(differences) > np.count_nonzero(differences.take(begins[1:] - 1, axis=0)):
            return None
        filled.take(begins, axis=0, out=distinct[start : start + step], mode="clip")
    return distinct
