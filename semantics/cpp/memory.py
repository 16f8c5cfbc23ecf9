"""Objects, and the places that references, pointers and iterators name.

A variable is a scope with one field, and holds its whole object by value. A place is a route into one. Once a vector
may have moved, every place inside it that anything holds is replaced by `DANGLING`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, NoReturn, Self

from semantics.cpp.ranges import Limits
from semantics.execution.heap import Addition, Heap, Site, may_overlap
from semantics.execution.values import (
    FRAME,
    NOTHING,
    UNBOUND,
    UNKNOWN,
    Atom,
    Choice,
    Composite,
    Items,
    Record,
    Scope,
    Span,
    Store,
    Value,
    merge,
    split,
    transformed,
)
from semantics.library.containers import Listed, item_at
from semantics.machine.linear import tidy
from semantics.machine.terms import FALSE, TRUE, Term, all_equal, equal, lift

FIXED_ITEM, MOVABLE_ITEM, SCATTERED_ITEM = _ITEMS = "[]", "()", "<>"
"""Of an array, a vector, and a deque."""
CAPTURED = "__state"
"""The field in which a `std::function` holds its lambda, which is gone once it is given another."""
SHAPE, LITERAL = "#", "a literal"
DANGLING = Atom()
UNSET = "it reads a variable that is not set"
_MOST_STEPS = 80_000


@dataclass(frozen=True)
class Location(Composite):
    FIXED, PART_NAMES = 2, ("at",)
    scope: Scope
    route: tuple[str, ...]
    """The variable's name, and then that of a field or a kind of item."""
    indices: tuple[Term, ...] = ()
    """One for each item."""

    def field(self, name: str) -> Location:
        return Location(self.scope, (*self.route, name), self.indices)

    def item(self, index: Term, kind: str) -> Location:
        return Location(self.scope, (*self.route, kind), (*self.indices, tidy(index)))

    @property
    def is_item(self) -> bool:
        return self.route[-1] in _ITEMS

    @property
    def container(self) -> Location:
        return Location(self.scope, self.route[:-1], self.indices[:-1])

    @property
    def steps(self) -> tuple[str | Term, ...]:
        indices = iter(self.indices)
        return tuple(next(indices) if each in _ITEMS else each for each in self.route)

    @property
    def site(self) -> Site:
        return self.scope, *self.steps


class Access(NamedTuple):
    site: Site
    is_write: bool


class Memory(Heap):
    def __init__(self, store: Store, after: Self | None = None) -> None:
        super().__init__(store, after)
        self.limits: Limits = after.limits if after else Limits(1)
        self.accesses: tuple[Access, ...] = ()
        """On any branch so far."""
        self.dependent: set[object] = set()
        """The loops for which a trial has failed, which each attempt at an outer loop would otherwise repeat."""
        self._spent: list[int] = after._spent if after else [0]

    def spend(self, steps: int = 1) -> None:
        """All the blocks share one allowance, since a file that cannot be translated must still be searched."""
        self._spent[0] += steps
        if self._spent[0] > _MOST_STEPS:
            self.refuse(f"code that takes over {_MOST_STEPS:,} steps to unfold")

    def undefined_if(self, condition: Term, what: str) -> None:
        is_known = any(each.path[-1] is condition and _starts(self.path, each.path[:-1]) for each in self.failures)
        self.raise_if(FALSE if is_known and condition is not TRUE else condition, what, True, is_undefined=True)

    def undefined(self, what: str) -> NoReturn:
        self.undefined_if(TRUE, what)
        raise AssertionError

    def exceeds(self, large: Term, small: Term, what: str) -> Term:
        """The condition that it does, which should never hold."""
        if self.limits.ensure_natural(self, small - large, what):
            return FALSE
        return ~self.at_most(large, small)

    def new(self, name: str, value: Value, is_static: bool = False) -> Location:
        self.spend(len(self.store) // 50)
        scope = Scope(FRAME, "" if is_static else None)
        self.store = self.store | {scope: {name: value}}
        return Location(scope, (name,))

    def scoped(self, action: Callable[[], Value]) -> Value:
        """End the life of every variable and temporary that the action makes."""
        before = self.store
        result = action()
        if len(self.store) != len(before):
            self.store = {scope: fields for scope, fields in self.store.items() if scope in before}
        return result

    def at(self, place: Value, action: Callable[[Location], Value]) -> Value:
        def checked(plain: Value) -> Value:
            if not isinstance(plain, Location) or plain.scope not in self.store:
                self.undefined("it uses an object that has moved or is gone")
            return action(plain)

        return self.each(place, checked)

    def read(self, place: Value) -> Value:
        """The result may be unset, or have parts that are."""
        return self.at(place, lambda location: self._found(location, location.site))

    def contents(self, container: Location) -> Listed:
        """This counts as a look at the length alone."""
        found = self.each(self._found(container, (*container.site, SHAPE)), self.require_set, container.route[0])
        if not isinstance(found, Listed):
            self.refuse("this use of a container")
        return found

    def require_set(self, value: Value) -> Value:
        if value is UNBOUND or value is NOTHING:
            self.undefined(UNSET)
        return value

    def write(self, place: Value, value: Value, moves: Term = TRUE) -> None:
        """It says whether the items of vectors in the old value have moved, or else from which index on."""

        def at_location(location: Location) -> None:
            self.note(location.site, is_write=True)
            name, *steps = location.steps
            assert isinstance(name, str)
            self.undefined_if(lift(name == LITERAL), "it writes to a string literal")
            old = self.store[location.scope][name]
            self.spend(len(self.store) // 50)
            self.store = self.store | {location.scope: {name: self.measured(_replaced(old, steps, value))}}
            if moves is not FALSE and not isinstance(value, Term):
                self._spoil(location, partial(_has_moved, location, moves))

        self.at(place, at_location)

    def add(self, addition: Addition) -> None:
        """A place must be in the store, where it can be spoilt."""
        self.accesses += (Access(addition.site, is_write=True),)
        if _holds_places(addition.stream.value):
            addition.add(addition.stream)
        else:
            super().add(addition)

    def destroy(self, location: Location) -> None:
        self._spoil(location, lambda inside: TRUE)

    def note(self, site: Site, is_write: bool) -> None:
        self.accesses += (Access(site, is_write),)
        for trial in self.trials:
            trial.seen.add(site)

    def together(self, actions: Sequence[Callable[[], Value]], is_sequenced: bool = False) -> list[Value]:
        """Evaluate operands. Unless C++ fixes their order, none may write what another uses."""
        held: list[Term | Location] = []
        earlier: list[Access] = []
        for action in actions:
            known = len(self.accesses)
            value = action()
            # In the store, a place that a later operand spoils is noticed.
            held.append(value if isinstance(value, Term) else self.new("", value))
            own = () if is_sequenced else self.accesses[known:]
            for one in dict.fromkeys(own):
                if any((one.is_write or other.is_write) and may_overlap(one.site, other.site) for other in earlier):
                    self.undefined("the result may depend on the order in which operands are evaluated")
            earlier += dict.fromkeys(own)
        values = [each if isinstance(each, Term) else self.store[each.scope][""] for each in held]
        cells = {each.scope for each in held if isinstance(each, Location)}
        self.store = {scope: fields for scope, fields in self.store.items() if scope not in cells}
        return values

    def _found(self, location: Location, site: Site) -> Value:
        def descend(value: Value, steps: Sequence[str | Term]) -> Value:
            def into(plain: Value) -> Value:
                step, whole = steps[0], self.require_set(plain)
                if isinstance(whole, Record) and isinstance(step, str):
                    return descend(whole[step], steps[1:])
                if not (isinstance(whole, Listed) and isinstance(step, Term)):
                    self.refuse(f"this use of `{location.route[0]}`")
                return descend(item_at(whole, step), steps[1:])

            return self.each(value, into, location.route[0]) if steps else value

        self.note(site, is_write=False)
        return descend(self.store[location.scope][location.route[0]], location.steps[1:])

    def _spoil(self, whole: Location, is_spoilt: Callable[[Location], Term]) -> None:
        def checked(value: Value) -> Value:
            if isinstance(value, Location) and value.scope is whole.scope and _starts(value.route, whole.route):
                is_inside = all_equal(value.indices[: len(whole.indices)], whole.indices)
                return merge(is_inside & is_spoilt(value), DANGLING, value)
            return value

        for scope, fields in list(self.store.items()):
            if any(map(_holds_places, fields.values())):
                self.store = self.store | {scope: {name: transformed(each, checked) for name, each in fields.items()}}


def _has_moved(whole: Location, moves: Term, inside: Location) -> Term:
    if {MOVABLE_ITEM, SCATTERED_ITEM, CAPTURED}.isdisjoint(inside.route[len(whole.route) :]):
        return FALSE
    return moves if moves.is_bool else inside.indices[len(whole.indices)] >= moves


def _starts(whole: tuple[object, ...], start: tuple[object, ...]) -> bool:
    return whole[: len(start)] == start


def _holds_places(value: Value) -> bool:
    return isinstance(value, Location) or any(map(_holds_places, split(value)[1]))


def _replaced(old: Value, steps: Sequence[str | Term], new: Value) -> Value:
    if not steps:
        return new
    step, rest = steps[0], steps[1:]
    match old, step:
        case Choice(condition, then, otherwise), _:
            return Choice(condition, _replaced(then, steps, new), _replaced(otherwise, steps, new))
        case Record() as record, str(name):
            return record.replaced(name, _replaced(record[name], rest, new))
        case Items(values, at), Term() as index:
            hits = (equal(index, k) for k in range(len(values)))
            pairs = zip(hits, values, strict=True)
            return Items(tuple(v if hit is FALSE else merge(hit, _replaced(v, rest, new), v) for hit, v in pairs), at)
        case Span(start, _, item, at) as span, Term() as index:
            return replace(span, item=merge(equal(at, tidy(start + index)), _replaced(item, rest, new), item))
    return UNKNOWN
