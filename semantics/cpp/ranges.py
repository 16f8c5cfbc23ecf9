"""Settles, without a solver, the many checks that cannot fail on a board of any reasonable size.

A check that is safe for the contest's boards is dropped. In return the machine strays, from the start, on any board
for which that is not plain.
"""

from bisect import bisect_left
from dataclasses import replace
from typing import NamedTuple

from game.tiling.subtasks import CONTEST_SIDE
from semantics.cpp.tree import INT
from semantics.execution.bounds import Bounds
from semantics.execution.heap import Heap
from semantics.machine.machine import Ending, M, Machine, N
from semantics.machine.terms import Term, any_of


class Limit(NamedTuple):
    side: int
    line: int
    what: str


class Limits:
    """The largest N and M that the machine covers. They only ever fall."""

    def __init__(self, line: int) -> None:
        self._limits = dict.fromkeys((N, M), Limit(INT.high, line, "a side does not fit in an `int`"))

    def ensure_natural(self, run: Heap, term: Term, what: str) -> bool:
        """Whether the term is never negative, if need be with lower limits. `what` happens when it is."""
        if run.is_natural(term):
            return True
        sides = {side: limit.side for side, limit in self._limits.items()}

        def holds(most: int) -> bool:
            return Bounds(run, {side: min(limit, most) for side, limit in sides.items()}).of(term)[0] >= 0

        now = Bounds(run, sides)
        if now.of(term)[0] >= 0:
            return True
        if not holds(CONTEST_SIDE):
            return False
        most = bisect_left(range(INT.high + 1), True, CONTEST_SIDE, key=lambda side: not holds(side)) - 1
        for side in sides:
            if most < sides[side] and side in now.known:
                self._limits[side] = Limit(most, run.line, what)
        return True

    def imposed_on(self, machine: Machine) -> Machine:
        endings = [
            Ending(line, f"{what}, or may on so large a board", side > most)
            for side, (most, line, what) in self._limits.items()
        ]
        strays = any_of([*(each.when for each in endings), machine.init.strays])
        return replace(machine, init=replace(machine.init, strays=strays, endings=(*endings, *machine.init.endings)))
