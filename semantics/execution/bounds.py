"""How large a term can be, without a solver. What this settles never reaches one."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, lru_cache
from math import inf, prod

from game.tiling.subtasks import CONTEST_SIDE
from semantics.execution.run import Limit, Run
from semantics.execution.state import Axis, State
from semantics.machine.linear import Sum, as_sum, from_sum, tidy
from semantics.machine.machine import M, N
from semantics.machine.terms import FALSE, ONE, TRUE, Term, ite

Range = tuple[float, float]
_ANY = -inf, inf


def is_natural(run: Run, term: Term, within: Iterable[Axis] = ()) -> bool:
    """Whether the ranges of the axes, and that N and M are positive, show at once that it is not negative."""
    parts = as_sum(term)
    for variable, low, high in reversed([*run.now.axes, *within]):
        if times := parts.pop(variable, 0):
            parts = as_sum(from_sum(parts) + (low if times > 0 else high - 1) * times)
    sides = [parts.pop(side, 0) for side in (N, M)]
    return parts.keys() <= {ONE} and min(sides) >= 0 and sum(sides) + parts.get(ONE, 0) >= 0


def at_most(run: Run, small: Term, large: Term, within: Iterable[Axis] = ()) -> Term:
    if small.op == large.op == "const":
        return small <= large
    if is_natural(run, large - small, within):
        return TRUE
    return FALSE if is_natural(run, small - large - 1, within) else small <= large


def larger(run: Run, one: Term, other: Term) -> Term:
    return ite(at_most(run, other, one), tidy(one), tidy(other))


def exceeds(run: Run, large: Term, small: Term, what: str) -> Term:
    """The condition that it does, for a check that should never fail. `what` happens if it does.

    The check is dropped if it is plainly safe on the contest's boards. In return the run's limits fall to the largest
    board for which that is plain, and the machine strays from the start on any other.
    """
    room, sides = small - large, {side: limit.side for side, limit in run.limits.items()}

    def fails(most: int) -> bool:
        return Bounds(run.now, {side: min(limit, most) for side, limit in sides.items()}).of(room)[0] < 0

    bounds = Bounds(run.now, sides)
    if is_natural(run, room) or bounds.of(room)[0] >= 0:
        return FALSE
    if not sides or fails(CONTEST_SIDE):
        return ~at_most(run, large, small)
    most = bisect_left(range(max(sides.values()) + 1), True, CONTEST_SIDE, key=fails) - 1
    for side in sides:
        if most < sides[side] and side in bounds.known:
            run.limits[side] = Limit(most, run.now.lineno, what)
    return FALSE


class Bounds:
    """Interval arithmetic, from the ranges of the sides, axes and orderings, and the tests passed so far."""

    def __init__(self, now: State, sides: Mapping[Term, int], unknown: Callable[[Term], Range] | None = None) -> None:
        """The last gives the range of a variable or table of which nothing else is known."""
        self._now, self._sides, self._unknown = now, sides, unknown
        self.known: dict[Term, Range] = {}

    def of(self, term: Term) -> Range:
        return self._of_sum(as_sum(term))

    def _of_sum(self, parts: Sum) -> Range:
        ends = [_times(self._of_part(part), (times, times)) for part, times in parts.items() if times]
        return sum(low for low, _ in ends), sum(high for _, high in ends)

    @cached_property
    def _naturals(self) -> list[Sum]:
        path = self._now.path
        passed = [~each.path[-1] for each in self._now.failures if path[: len(each.path) - 1] == each.path[:-1]]
        return [natural for fact in dict.fromkeys((*path, *passed)) for natural in _naturals_by(fact)]

    def _of_part(self, term: Term) -> Range:
        if term not in self.known:
            self.known[term] = _ANY  # Its bounds may mention it.
            low, high = self.known[term] = self._worked_out(term)
            for natural in self._naturals if inf in (-low, high) else ():
                if natural.get(term) in (1, -1):
                    most = self._of_sum(natural | {term: 0})[1]
                    low, high = (max(low, -most), high) if natural[term] > 0 else (low, min(high, most))
            self.known[term] = low, high
        return self.known[term]

    def _worked_out(self, term: Term) -> Range:
        if term is ONE or term in self._sides:
            return 1, self._sides.get(term, 1)
        for variable, low, high in self._now.axes:
            if variable is term:
                return self.of(low)[0], self.of(high)[1] - 1
        if term.op in _RULES:
            return _RULES[term.op](*map(self.of, term.args[-2:]))
        if ordering := self._now.orderings.get(term.name):
            box = [(self.of(low)[0], self.of(high)[1] - 1) for low, high in ordering.box]
            items = [symbol.name for symbol in ordering.symbols[1:-1]]
            if term.name in items:
                return _hull(box[items.index(term.name)], (0, 0))
            return 0, prod(max(high - low + 1, 1) for low, high in box)
        return self._unknown(term) if self._unknown else _ANY


@lru_cache(maxsize=1 << 12)
def _naturals_by(fact: Term) -> list[Sum]:
    """Sums that are not negative if it holds."""
    plain = fact.args[0] if fact.op == "not" else fact
    if fact.op == "=":
        return [as_sum(fact.args[0] - fact.args[1]), as_sum(fact.args[1] - fact.args[0])]
    if plain.op == "<":
        small, large = plain.args
        return [as_sum(large - small - 1 if fact is plain else small - large)]
    parts = (
        fact.args
        if fact.op == "and"
        else [~each for each in plain.args]
        if fact is not plain and plain.op == "or"
        else []
    )
    return [natural for each in parts for natural in _naturals_by(each)]


def _times(one: Range, other: Range) -> Range:
    corners = [a * b if a and b else 0 for a in one for b in other]
    return min(corners), max(corners)


def _hull(one: Range, other: Range) -> Range:
    return min(one[0], other[0]), max(one[1], other[1])


_RULES: dict[str, Callable[[Range, Range], Range]] = {
    "*": _times,
    "ite": _hull,
    "div": lambda dividend, _: _hull(dividend, (0, 0)),
    "mod": lambda _, divisor: (0, max(divisor[1], 1) - 1),
}
