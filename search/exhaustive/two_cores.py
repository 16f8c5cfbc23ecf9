"""Finishes an exhaustive search on two cores. Threads gain nothing here, so it forks.

Each process owns the states on one side of a pivot in sorted order, so equal states always have the same owner. After
each expansion they trade the moves that cross the pivot, which are few, because a move changes little of the state.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from multiprocessing.connection import Connection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from search.exhaustive.layers import Edges, Layer, Lost, merge
from search.exhaustive.planes import Geometry
from strategy.run.automaton import Integers

Fork = Callable[[Callable[["Connection[Any, Any]"], object]], AbstractContextManager["Connection[Any, Any]"]]
"""Starts work in a copy of this process. Each side gets an end of one connection."""
Expand = Callable[[Layer], list[Edges]]


class _Exposed(Exception):
    pass


def count_states(
    fork: Fork, expand: Expand, geometry: Geometry, layer: Layer, turns: int, report: Callable[[int, int], None]
) -> int | None:
    """The states in the next so many layers, or None if a move loses or exposes a window, which one core must study."""

    def search(link: _Link) -> int:
        half = slice(None, layer.size // 2) if link.is_lower else slice(layer.size // 2, None)
        own, states = Layer(layer.memory[:, half], layer.filled[half], None), 0
        others = link.trade(own.size)
        for turn in range(turns):
            if link.is_lower:
                report(turn, states)
            own = _turn(expand, geometry, own, _median(own, others, link), link)
            others = link.trade(own.size)
            states += own.size + others
        return states

    with suppress(Lost, _Exposed, EOFError, ConnectionError), fork(lambda end: search(_Link(end, False))) as end:
        return search(_Link(end, True))
    return None


class _Link:
    def __init__(self, connection: "Connection[Any, Any]", is_lower: bool) -> None:
        self._connection, self.is_lower = connection, is_lower

    def trade(self, message: Any) -> Any:
        """One side listens first, or two long messages would block each other."""
        if self.is_lower:
            self._connection.send(message)
            return self._connection.recv()
        received = self._connection.recv()
        self._connection.send(message)
        return received


def _turn(expand: Expand, geometry: Geometry, layer: Layer, pivot: list[int], link: _Link) -> Layer:
    edges = expand(layer)
    if any(group.flips is not None for group in edges):
        raise _Exposed
    kept, leaving = [], []
    for group in edges:
        stays = _is_below(group.memory, pivot) == link.is_lower
        if stays.all():
            kept.append(group)
        else:
            kept.append(_select(group, stays))
            gone = _select(group, ~stays)
            leaving.append((gone, layer.filled[gone.sources]))
    filled = [layer.filled]
    for group, boards in link.trade(leaving):
        first = sum(map(len, filled))
        kept.append(group._replace(sources=np.arange(first, first + len(boards), dtype=np.int32)))
        filled.append(boards)
    if any(len(group.sources) for group in kept):
        return merge(geometry, layer._replace(filled=np.concatenate(filled)), kept).layer
    return Layer(layer.memory[:, :0], layer.filled[:0], None)


def _median(layer: Layer, others: int, link: _Link) -> list[int]:
    """Any pivot is sound, as long as both sides use the same one. The last layer's median shares the work evenly."""
    index = (layer.size + others) // 2 - (0 if link.is_lower else others)
    own = layer.memory[:, index].tolist() if 0 <= index < layer.size else None
    received = link.trade(own)
    return received if own is None else own  # type: ignore[no-any-return]


def _is_below(memory: Integers, pivot: list[int]) -> NDArray[np.bool_]:
    below = np.zeros(memory.shape[1], bool)
    for row, value in zip(memory[::-1], pivot[::-1], strict=True):
        below = (row < value) | ((row == value) & below)
    return below


def _select(group: Edges, mask: NDArray[np.bool_]) -> Edges:
    chosen = np.flatnonzero(mask)
    return group._replace(
        sources=group.sources[chosen], slots=group.slots[chosen], memory=group.memory.take(chosen, axis=1)
    )
