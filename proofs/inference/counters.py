"""The counters of nested loops, and the positions that they have passed."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from semantics.machine.linear import tidy
from semantics.machine.machine import Definition, Loop
from semantics.machine.terms import FALSE, Term, assign, equal


class Counter(NamedTuple):
    variable: Term
    first: Term
    step: int

    def has_passed(self, position: Term) -> Term:
        if self.step > 0:
            return (position >= self.first) & (position < self.variable)
        return (position <= self.first) & (position > self.variable)


def nests(body: Sequence[Definition], outer: tuple[Loop, ...] = ()) -> Iterator[tuple[Loop, ...]]:
    """Each innermost loop, after those around it."""
    for loop in (each for each in body if isinstance(each, Loop)):
        yield from list(nests(loop.body, (*outer, loop))) or [(*outer, loop)]


def counters_of(loop: Loop) -> Iterator[Counter]:
    for variable, first, following in zip(loop.variables, loop.first, loop.next, strict=True):
        if (step := tidy(following.value - variable)).op == "const" and step.value:
            yield Counter(variable, first.value, step.value)


def counter_among(loop: Loop, variables: Container[Term]) -> Counter | None:
    return next((each for each in counters_of(loop) if each.variable in variables), None)


def is_passed(counters: Sequence[Counter], position: Mapping[Term, Term]) -> Term:
    passed = FALSE
    for each in reversed(counters):
        passed = each.has_passed(position[each.variable]) | (equal(position[each.variable], each.variable) & passed)
    return passed


def outer_names(nest: Sequence[Loop], terms: Sequence[Term]) -> list[list[Term]]:
    """The innermost loop's variables as they are before the nest, and then at the head of each loop."""
    names = [list(terms)]
    for loop in reversed(nest):
        names.insert(0, assign(names[0], {x: each.value for x, each in zip(loop.variables, loop.first, strict=True)}))
    return names
