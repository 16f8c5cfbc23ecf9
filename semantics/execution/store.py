"""Where values are kept. A *scope* holds one value, and a *place* is a route into that.

A variable of either language is a scope. A C++ variable holds its whole object, and a Python variable holds the place
of an object that has a scope of its own.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from semantics.execution.values import UNKNOWN, Choice, Composite, Items, Record, Span, Value, merge, split, with_field
from semantics.machine.linear import tidy
from semantics.machine.terms import FALSE, Term, equal


class Lifetime(Enum):
    BLOCK = auto()
    """It ends with the block or call that made it."""
    REACHABLE = auto()
    """It lives as long as anything leads to it."""
    GAME = auto()


@dataclass(frozen=True, eq=False)
class Scope:
    lifetime: Lifetime
    name: str | None = None
    """Only a variable has one."""
    kind: Hashable = None
    """What the front end takes it for."""


class Step(Enum):
    """To an item of a list."""

    FIXED = auto()
    """As in an array."""
    MOVABLE = auto()
    """As in a vector, which may move when its length changes."""
    SCATTERED = auto()
    """As in a deque, which may move too, and whose items do not lie side by side."""


CAPTURED, WITNESS = "__state", "__witness"
"""Fields that are gone once their owner is replaced or resized. The second holds nothing, and only shows that."""
ALLOCATED = "__made"
"""The one field of an object that lives while it is reachable, but whose containers may move, as after C++'s `new`."""
_UNSTABLE = frozenset({Step.MOVABLE, Step.SCATTERED, CAPTURED, WITNESS})
SHAPE = "#"
"""The last step of a site that is only the length of a list."""

Site = tuple[object, ...]
"""A scope, and the names and indices that lead to some part of it."""
Store = dict[Scope, Value]


@dataclass(frozen=True)
class Place(Composite):
    FIXED, PART_NAMES = 2, ("at",)
    scope: Scope
    route: tuple[str | Step, ...] = ()
    indices: tuple[Term, ...] = ()
    """One for each step to an item."""

    def field(self, name: str) -> Place:
        return Place(self.scope, (*self.route, name), self.indices)

    def item(self, index: Term, step: Step = Step.FIXED) -> Place:
        return Place(self.scope, (*self.route, step), (*self.indices, tidy(index)))

    def beside(self, index: Term) -> Place:
        """Another item of the same list."""
        return Place(self.scope, self.route, (*self.indices[:-1], tidy(index)))

    @property
    def is_item(self) -> bool:
        return bool(self.route) and isinstance(self.route[-1], Step)

    @property
    def container(self) -> Place:
        return Place(self.scope, self.route[:-1], self.indices[:-1])

    @property
    def steps(self) -> tuple[str | Term, ...]:
        indices = iter(self.indices)
        return tuple(next(indices) if isinstance(each, Step) else each for each in self.route)

    @property
    def site(self) -> Site:
        return (self.scope, *self.steps) if self.route else (self.scope,)

    @property
    def may_dangle(self) -> bool:
        if ALLOCATED in self.route:
            return not _UNSTABLE.isdisjoint(self.route)
        return self.scope.lifetime is not Lifetime.REACHABLE or self.route[-1:] == (WITNESS,)


def may_overlap(one: Site, other: Site) -> bool:
    def may_be_same(a: object, b: object) -> bool:
        if isinstance(a, Term) and isinstance(b, Term):
            return a is b or not a.op == b.op == "const"
        return a == b

    return all(map(may_be_same, one, other))


def holds_place(value: Value, test: Callable[[Place], bool]) -> bool:
    return test(value) if isinstance(value, Place) else any(holds_place(part, test) for part in split(value)[1])


def replaced(old: Value, steps: Sequence[str | Term], new: Callable[[Value], Value]) -> Value:
    """Past an index that is no constant, the function is given any item, and takes effect for the right one."""
    if not steps:
        return new(old)
    step, rest = steps[0], steps[1:]
    match old, step:
        case Choice(condition, then, otherwise), _:
            return Choice(condition, replaced(then, steps, new), replaced(otherwise, steps, new))
        case Record() as record, str(name):
            return with_field(record, name, replaced(record[name], rest, new))
        case Items(values, at), Term() as index:
            pairs = ((equal(index, k), value) for k, value in enumerate(values))
            return Items(tuple(v if hit is FALSE else merge(hit, replaced(v, rest, new), v) for hit, v in pairs), at)
        case Span(start, _, item, at) as span, Term() as index:
            return replace(span, item=merge(equal(at, tidy(start + index)), replaced(item, rest, new), item))
    return UNKNOWN


def surviving(store: Store, before: Store) -> Store:
    """Without the variables of a block that began with the other store."""
    return {scope: value for scope, value in store.items() if scope in before or scope.lifetime is not Lifetime.BLOCK}
