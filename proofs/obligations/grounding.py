"""Frees a formula of tables (Ackermann's reduction), and gives each variable its bounds."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import prod

from semantics.machine.linear import tidy
from semantics.machine.machine import Ordering
from semantics.machine.terms import (
    ZERO,
    Bounds,
    Term,
    all_equal,
    all_of,
    apply,
    boolean,
    equal,
    implies,
    integer,
    walk,
)


class Grounding:
    """Each entry that is read becomes a variable. Those of one table must agree wherever their arguments do."""

    def __init__(self, fixed: Mapping[Term, Term], orderings: Sequence[Ordering], word: Bounds | None) -> None:
        self._image = dict(fixed)
        self._orderings = {symbol.name: ordering for ordering in orderings for symbol in ordering.symbols}
        self._word = word
        self._entries: dict[str, dict[tuple[Term, ...], Term]] = {}

    def of(self, root: Term) -> Term:
        for term in walk([root], self._image):
            arguments = [self._image[arg] for arg in term.args]
            if term.name:
                self._image[term] = self._entry(term, tuple(map(tidy, arguments)))
            else:
                self._image[term] = apply(term.op, *arguments) if arguments else term
        return self._image[root]

    def consistency(self) -> Term:
        return all_of(
            implies(all_equal(one, other), equal(entries[one], entries[other]))
            for entries in self._entries.values()
            for one, other in combinations(entries, 2)
            if not any((gap := tidy(a - b)).op == "const" and gap is not ZERO for a, b in zip(one, other, strict=True))
        )

    def _entry(self, term: Term, arguments: tuple[Term, ...]) -> Term:
        bounds = self._bounds(term)
        entries = self._entries.setdefault(term.name, {})
        name = f"{term.name}@{len(entries)}" if arguments else term.name
        return entries.setdefault(arguments, boolean(name) if term.is_bool else integer(name, bounds))

    def _bounds(self, term: Term) -> Bounds | None:
        """An ordering's tables are bounded by its box, so nothing need be proved of them."""
        ordering = self._orderings.get(term.name)
        if self._word is None or ordering is None:
            return self._word
        arguments, ranges = term.args[: ordering.parameters], list[Bounds]()
        for axis, ends in enumerate(ordering.box):
            earlier = [integer(f"@{k}", each) for k, each in enumerate(ranges)]
            self._image |= {each: each for each in earlier}
            point = [*earlier, *[ZERO] * (len(ordering.box) - axis)]
            low, high = (self.of(end).bounds for end in ordering.at(ends, arguments, point))
            if low is None or high is None:
                return None
            ranges.append((min(low[0], 0), max(high[1] - 1, 0)))
        items = [symbol.name for symbol in ordering.symbols[1:-1]]
        return ranges[items.index(term.name)] if term.name in items else (0, prod(b - a + 1 for a, b in ranges))
