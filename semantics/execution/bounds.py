"""How large a term can be, without a solver."""

from collections.abc import Callable, Mapping
from functools import cached_property
from math import inf, prod

from semantics.execution.heap import Heap
from semantics.machine.linear import Sum, as_sum, from_sum
from semantics.machine.terms import ONE, Term

Range = tuple[float, float]
_ANY = -inf, inf


class Bounds:
    """Interval arithmetic, from the ranges of the sides, axes and orderings, and the tests passed so far."""

    def __init__(self, run: Heap, sides: Mapping[Term, int]) -> None:
        self._run, self._sides = run, sides
        self.known: dict[Term, Range] = {}

    def of(self, term: Term) -> Range:
        ends = [_times(self._of_part(part), (times, times)) for part, times in as_sum(term).items()]
        return sum(low for low, _ in ends), sum(high for _, high in ends)

    @cached_property
    def _naturals(self) -> list[Sum]:
        path = self._run.path
        passed = [~each.path[-1] for each in self._run.failures if path[: len(each.path) - 1] == each.path[:-1]]
        return [natural for fact in (*path, *passed) for natural in _naturals_by(fact)]

    def _of_part(self, term: Term) -> Range:
        if term not in self.known:
            self.known[term] = _ANY  # Its bounds may mention it.
            low, high = self.known[term] = self._worked_out(term)
            for natural in self._naturals if inf in (-low, high) else ():
                if natural.get(term) in (1, -1):
                    most = self.of(from_sum(natural | {term: 0}))[1]
                    low, high = (max(low, -most), high) if natural[term] > 0 else (low, min(high, most))
            self.known[term] = low, high
        return self.known[term]

    def _worked_out(self, term: Term) -> Range:
        if term is ONE or term in self._sides:
            return 1, self._sides.get(term, 1)
        for variable, low, high in self._run.axes:
            if variable is term:
                return self.of(low)[0], self.of(high)[1] - 1
        if term.op in _RULES:
            return _RULES[term.op](*map(self.of, term.args[-2:]))
        if ordering := self._run.defined.get(term.name.partition(".")[0]):
            box = [(self.of(low)[0], self.of(high)[1] - 1) for low, high in ordering.box]
            items = [symbol.name for symbol in ordering.symbols[1:-1]]
            if term.name in items:
                return _hull(box[items.index(term.name)], (0, 0))
            return 0, prod(max(high - low + 1, 1) for low, high in box)
        return _ANY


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
