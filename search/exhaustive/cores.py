"""Finishes an exhaustive search on several cores. Threads gain nothing here, so it forks.

Each member plays a turn from its own states. It then cuts the result at pivots that all share, and sends each piece to
the member that owns that range, so that equal states meet. A move changes little of the state, so little is sent.
Whatever the pivots are, every state has one owner.
"""

from bisect import bisect_left
from collections.abc import Callable, Generator, Sequence
from contextlib import AbstractContextManager, ExitStack, suppress
from functools import partial
from itertools import pairwise
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

import numpy as np

from hosts.automaton import Integers
from search.exhaustive.layers import Geometry, Layer, Lost, union

Fork = Callable[[Callable[["Connection[Any, Any]"], object]], AbstractContextManager["Connection[Any, Any]"]]
"""Starts work in a copy of this process. Each side gets an end of one connection."""

_SAMPLES = 64

_Member = Generator[Any, Any, None]
"""It yields its messages to the first process, and is sent the replies."""


class Cores(NamedTuple):
    number: int
    fork: Fork
    share: int = 4000
    """The states in a layer for which a further process pays."""


class _Report(NamedTuple):
    owned: int
    """The states that it played from."""
    reached: int
    sample: Integers


def count_states(
    cores: Cores,
    play: Callable[[Layer], Layer],
    geometry: Geometry,
    layer: Layer,
    turns: int,
    report: Callable[[int, int], None],
) -> int | None:
    """The states in the next so many layers, or None if a move loses, which one core must then trace."""
    member, links, states = partial(_member, play, geometry), list["Connection[Any, Any]"](), -layer.size

    def ask(replies: Sequence[Any]) -> list[Any]:
        for link, reply in zip(links, replies[1:], strict=True):
            link.send(reply)
        return [first.send(replies[0]), *(link.recv() for link in links)]

    with suppress(Lost, EOFError, ConnectionError), ExitStack() as others:
        first = member(0, layer, turns)
        reports: list[_Report] = [next(first)]
        for turn in range(turns):
            report(turn, states := states + sum(each.owned for each in reports))
            if len(reports) < cores.number and sum(each.reached for each in reports) > cores.share * len(reports):
                newcomer = member(len(reports), layer.part(slice(0)), turns - turn)
                reports.append(next(newcomer))
                links.append(others.enter_context(cores.fork(partial(_serve, newcomer))))
            parcels = ask([_pivots(reports)] * len(reports))
            reports = ask(list(zip(*parcels, strict=True)))
        return states + sum(each.owned for each in reports)
    return None


def _serve(member: _Member, link: "Connection[Any, Any]") -> None:
    while True:
        link.send(member.send(link.recv()))


def _member(play: Callable[[Layer], Layer], geometry: Geometry, rank: int, own: Layer, turns: int) -> _Member:
    lines = geometry.lines
    for _ in range(turns):
        reached = play(own) if own.size else own
        pivots = yield _Report(own.size, reached.size, reached.memory[:, :: reached.size // _SAMPLES + 1])
        pieces = _cut(reached, pivots)
        own = pieces[rank]
        parcels = yield [(each, lines.spelt(each.filled)) if each.size and each is not own else None for each in pieces]
        for piece, spelling in filter(None, parcels):
            own = union(geometry, own, piece._replace(filled=lines.renumbered(piece.filled, spelling)))
    yield _Report(own.size, 0, own.memory[:, :0])


def _pivots(reports: Sequence[_Report]) -> list[list[int]]:
    """States that share the work about evenly."""
    samples = [each for each in reports if each.reached]
    table = np.concatenate([each.sample for each in samples], axis=1)
    weights = np.concatenate([np.full(each.sample.shape[1], each.reached / each.sample.shape[1]) for each in samples])
    order = np.lexsort([np.zeros(len(weights)), *table[::-1]])
    shares = weights.sum() * np.arange(1, len(reports)) / len(reports)
    return table[:, order[weights[order].cumsum().searchsorted(shares)]].T.tolist()  # type: ignore[no-any-return]


def _cut(layer: Layer, pivots: Sequence[list[int]]) -> list[Layer]:
    ends = [bisect_left(range(layer.size), each, key=layer.state) for each in pivots]
    return [layer.part(slice(*pair)) for pair in pairwise([0, *sorted(ends), layer.size])]
