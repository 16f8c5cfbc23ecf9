"""One turn of the exhaustive search: give every state every block, judge each move, and merge equal results.

A state is the strategy's state, the stock of blocks, the filled slots and the exposed windows. Two are merged only
after all four have been compared in full.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.tiling.rules import Block
from game.tiling.subtasks import Subtask
from search.exhaustive import planes
from search.exhaustive.planes import Geometry, Patches, Planes
from strategy.run.automaton import Automaton, Fault, Integers

BATCH = 1 << 16
_CACHED_BYTES = 1 << 20


class Layer(NamedTuple):
    memory: Integers
    """A column for each state: the strategy's state, and under it the stock."""
    filled: Planes
    exposed: Planes | None

    @property
    def size(self) -> int:
        return len(self.filled)


class Edges(NamedTuple):
    """The moves for one group of blocks, from some states of a layer."""

    blocks: tuple[Block, ...]
    sources: Integers
    slots: Integers
    memory: Integers
    flips: Patches | None
    """The windows that become, or stop being, exposed."""


class Lost(Exception):
    def __init__(self, state: int, block: Block) -> None:
        self.state, self.block = state, block


def expand(
    automaton: Automaton, subtask: Subtask, geometry: Geometry, layer: Layer, blocks: tuple[Block, ...], start: int
) -> list[Edges]:
    """Give a group of blocks that the strategy treats alike to a batch of states. Raises `Lost` at a losing move."""
    part = slice(start, start + BATCH)
    sources = np.arange(start, min(start + BATCH, layer.size), dtype=np.int32)
    states, filled = layer.memory[:, part], layer.filled[part]
    exposed = None if layer.exposed is None else layer.exposed[part]
    if subtask.rationed:
        row = subtask.blocks.index(blocks[0]) - len(subtask.blocks)
        offered = np.flatnonzero(states[row])
        if not len(offered):
            return []
        sources, states, filled = sources[offered], states[:, offered], filled[offered]
        exposed = None if exposed is None else exposed[offered]
        states, stock = np.split(states, [-len(subtask.blocks)])
        stock[row] -= 1

    def require_none(losing: NDArray[Any], block: Block) -> None:
        if losing.any():
            raise Lost(int(sources[np.flatnonzero(losing)[0]]), block)

    try:
        rows, columns, memory = automaton.step(states, blocks[0])
    except Fault as fault:
        raise Lost(int(sources[fault.index]), blocks[0]) from None
    if subtask.rationed:
        memory = np.concatenate([memory, stock])
    require_none(geometry.off_the_slots(rows, columns), blocks[0])
    slots = geometry.slots(rows, columns)
    around = planes.read_patches(filled, slots, geometry.slot_stride)
    require_none(around & planes.CENTRE, blocks[0])

    live = planes.UNTOUCHED.take(around)
    ever_live = int(np.bitwise_or.reduce(live))
    if exposed is None and not any(ever_live & planes.NO_WHITE_FROM[block] for block in blocks):
        return [Edges(blocks, sources, slots, memory, None)]
    before = 0 if exposed is None else planes.read_patches(exposed, geometry.windows(slots), geometry.window_stride)
    edges = []
    for block in blocks:
        after = (live | before) & planes.NO_WHITE_FROM[block]
        require_none(after & planes.COMPLETED[around], block)
        edges.append(Edges((block,), sources, slots, memory, (after ^ before).astype(np.uint16)))
    return edges


class Merged(NamedTuple):
    layer: Layer
    order: Integers
    """The edges, counted through all the groups, with those that reach the same state side by side."""
    is_first: NDArray[np.bool_]
    """Where, in that order, each new state begins."""


def merge(geometry: Geometry, layer: Layer, edges: Sequence[Edges]) -> Merged:
    sources = np.concatenate([group.sources for group in edges])
    slots = np.concatenate([group.slots for group in edges])
    memory = np.concatenate([group.memory for group in edges], axis=1)

    def filled_after(chosen: Integers) -> Planes:
        filled = layer.filled.take(sources.take(chosen), axis=0)
        geometry.fill(filled, slots.take(chosen))
        return filled

    exposed = None
    if all(group.flips is None for group in edges):
        # Nearly always a strategy's state determines the board. So sort by state alone, and then confirm that.
        order, is_first = _sort(memory)
        firsts = np.flatnonzero(is_first)
        distinct = np.empty((len(firsts), layer.filled.shape[1]), np.uint8)
        step = max(_CACHED_BYTES // (distinct.shape[1] * len(order) // len(firsts)), 1)
        for start in range(0, len(firsts), step):
            begins = firsts[start : start + step] - firsts[start]
            filled = filled_after(order[firsts[start] : firsts[start + step] if start + step < len(firsts) else None])
            words = filled.view(np.uint64)
            differences = words[1:] != words[:-1]
            differences.view(f"V{words.shape[1]}")[begins[1:] - 1, 0] = bytes(words.shape[1])
            if differences.any():
                break
            filled.take(begins, axis=0, out=distinct[start : start + step], mode="clip")
        else:
            return Merged(Layer(memory.take(order.take(firsts), axis=1), distinct, None), order, is_first)
    else:
        exposed = geometry.nothing_exposed(len(slots)) if layer.exposed is None else layer.exposed[sources]
        flips = [np.zeros(len(group.slots), np.uint16) if group.flips is None else group.flips for group in edges]
        geometry.flip_windows(exposed, slots, np.concatenate(flips))

    filled = filled_after(np.arange(len(slots)))
    columns = [plane.view(np.int64).T for plane in (filled, exposed) if plane is not None]
    order, is_first = _sort(np.concatenate([memory, *columns]))
    chosen = order[is_first]
    exposed = exposed[chosen] if exposed is not None and exposed.any() else None
    return Merged(Layer(memory[:, chosen], filled[chosen], exposed), order, is_first)


def _sort(table: Integers) -> tuple[Integers, NDArray[np.bool_]]:
    """An order of the table's columns with equal ones side by side, and where each differs from the one before."""
    count = table.shape[1]
    lows, highs = table.min(axis=1).tolist(), table.max(axis=1).tolist()
    varying = [
        (row, low, (high - low).bit_length()) for row, low, high in zip(table, lows, highs, strict=True) if high > low
    ]
    index_bits = count.bit_length()
    is_first = np.ones(count, bool)
    if sum(bits for *_, bits in varying) + index_bits > 63:
        rows = [row for row, *_ in varying]
        order = np.lexsort(rows)
        ordered = np.array(rows)[:, order]
        is_first[1:] = (ordered[:, 1:] != ordered[:, :-1]).any(axis=0)
        return order, is_first
    # Sorting plain words is several times faster than finding the order, so each word carries its own index.
    narrow = sum(bits for *_, bits in varying) < 32 and table.itemsize <= 4
    packed: Integers = np.zeros(count, np.int32 if narrow else np.int64)
    for row, low, bits in varying:
        packed <<= bits
        packed += row
        packed -= low
    keys = np.left_shift(packed, index_bits, dtype=np.int64)
    keys += np.arange(count)
    keys.sort(kind="stable")  # A merge sort: the successors of sorted states come in long sorted runs.
    order = keys & ((1 << index_bits) - 1)
    keys >>= index_bits
    np.not_equal(keys[1:], keys[:-1], out=is_first[1:])
    return order, is_first
