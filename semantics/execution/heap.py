"""Objects and families of objects, and the definitions that a routine makes on its way."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from semantics.execution.branching import Branching, Path
from semantics.execution.passages import Passages, Reading
from semantics.execution.values import UNBOUND, UNKNOWN, Reference, Scope, Store, Value, instance, merge
from semantics.machine.linear import as_sum, divided, from_sum, tidy
from semantics.machine.machine import Definition, M, N, Ordering
from semantics.machine.terms import FALSE, ONE, TRUE, ZERO, Term, all_equal, indices, integer, ite, substitute, walk

_MOST_READINGS = 2000


class Axis(NamedTuple):
    variable: Term
    low: Term
    high: Term
    """One more than its greatest value."""


class Stream(NamedTuple):
    """A value for each point of the axes that meets the condition, by rising order. With no axes, at most one value."""

    value: Value
    axes: tuple[Axis, ...] = ()
    condition: Term = TRUE
    order: tuple[Term, ...] = ()

    def solved(self, coordinates: Sequence[Term], targets: Sequence[Term]) -> dict[Term, Term] | None:
        """The only point at which the coordinates could equal the targets, if their form shows it."""
        point: dict[Term, Term] = {}
        for _ in self.axes:
            for coordinate, target in zip(coordinates, targets, strict=False):
                parts = as_sum(substitute([coordinate], point)[0])
                unknown = [axis.variable for axis in self.axes if axis.variable not in point]
                for variable in unknown:
                    rest = from_sum(parts | {variable: 0})
                    if (times := parts.get(variable)) and not set(walk([rest])) & set(unknown):
                        point[variable] = divided(target - rest if times > 0 else rest - target, abs(times))
        return point if len(point) == len(self.axes) else None


Site = tuple[object, ...]
"""A scope, and the names and indices that lead to some part of it."""


def may_overlap(one: Site, other: Site) -> bool:
    def may_be_same(a: object, b: object) -> bool:
        if isinstance(a, Term) and isinstance(b, Term):
            return a is b or not a.op == b.op == "const"
        return a == b

    return all(map(may_be_same, one, other))


class Addition(NamedTuple):
    """Of a stream to a container."""

    site: Site
    is_ordered: bool
    stream: Stream
    add: Callable[[Stream], None]


@dataclass
class Trial:
    """One run of a loop's body that is to stand for all its rounds."""

    before: Store
    depth: int
    """The length of the path before it."""
    collects: bool
    """Whether to put off adding to containers that were there before."""
    added: list[tuple[Path, Addition]] = field(default_factory=list)
    seen: set[Site] = field(default_factory=set)


class Heap(Branching):
    def __init__(self, store: Store, after: Heap | None = None) -> None:
        """It may use the definitions of an earlier routine."""
        super().__init__(store)
        self.definitions: tuple[Definition, ...] = ()
        self.defined: dict[str, Ordering | None] = after.defined if after else {}
        self.axes: tuple[Axis, ...] = ()
        """Those of the trials under way. Every term in hand is meant for each of their points."""
        self.trials: tuple[Trial, ...] = ()
        self.watches: tuple[tuple[Reference, Reference], ...] = ()
        """Each container that is being walked, and a cell that says whether its size has been changed."""
        self.versions: dict[Scope, object] = {}
        """A token that is new whenever a container is resized. Before that it is the next field."""
        self.birth = object()
        self.printed: tuple[tuple[object, Term], ...] = ()
        """Each number that is turned into text, and the syntax that does it."""
        self.variables: int = after.variables if after else 0
        self.passages: Passages = after.passages if after else Passages()
        self.readings: tuple[Reading, ...] = ()

    @contextmanager
    def passing(self, passage: int | None) -> Iterator[None]:
        """None is for syntax that is part of the passage around it."""
        passages, outer = self.passages, self.passages.current
        if passages.is_on and passage in passages.barred:
            self.fail("it comes to code that never ran")
        passages.current = outer if passage is None else passage
        try:
            yield
        finally:
            passages.current = outer

    def note_intricate(self, is_intricate: bool = True) -> None:
        if is_intricate:
            self.passages.note_intricate(self.line)

    def note_reading(self, spot: int | None, value: Value) -> None:
        """In a trial there is no one value. In a `Loop` it is that of the last round."""
        if spot is not None and isinstance(value, Term) and not self.axes and len(self.readings) < _MOST_READINGS:
            self.readings += (Reading(spot, self.path, value),)
            self.passages.spots.setdefault(spot, self.line)

    def checkpoint(self) -> Callable[[], None]:
        """A way to take back all that happens from now on, but for its cost."""
        saved = {name: value for name, value in vars(self).items() if name != "steps"}
        return lambda: vars(self).update(saved)

    def allocate(self, kind: Hashable, fields: dict[str, Value]) -> Reference:
        self.spend(len(self.store) // 50)
        self.store = self.store | {(scope := Scope(kind)): fields}
        return Reference(scope)

    def load(self, owner: Reference, name: str, if_unbound: Callable[[], Value] | None = None) -> Value:
        def checked(value: Value) -> Value:
            return if_unbound() if value is UNBOUND and if_unbound else value

        for trial in self.trials:
            trial.seen.add((owner.scope,))
        point = dict(zip(indices(len(owner.which)), owner.which, strict=True))
        return self.each(instance(self.store[owner.scope].get(name, UNBOUND), point), checked, name)

    def save(self, owner: Reference, name: str, value: Value) -> None:
        self.modify(owner, name, lambda _: value)

    def modify(self, owner: Reference, name: str, change: Callable[[Value], Value]) -> None:
        """In a family, the change is given the field of any member, and takes effect for this one."""
        fields = self.store[owner.scope]
        self.spend((len(self.store) + len(fields)) // 50)
        old = fields.get(name, UNBOUND)
        new = merge(all_equal(indices(len(owner.which)), owner.which), change(old), old)
        self.store = self.store | {owner.scope: fields | {name: new}}

    def add(self, addition: Addition) -> None:
        """At once, unless a trial is collecting what its rounds add."""
        if self.trials and self.trials[-1].collects and addition.site[0] in self.trials[-1].before:
            self.trials[-1].added.append((self.path, addition))
        else:
            addition.add(addition.stream)

    def after_all_rounds(self, trial: Trial, stream: Stream) -> Store | None:
        """The store, but for additions. None if the trial has changed something that another round may see."""
        for scope, before in trial.before.items():
            after = self.store[scope]
            if after is not before and any(before.get(name, UNBOUND) not in (UNKNOWN, after[name]) for name in after):
                return None
        return trial.before

    def new_axis(self, low: Term, high: Term) -> Axis:
        self.variables += 1
        return Axis(integer(f"#{self.variables}"), tidy(low), tidy(high))

    def new_name(self, kind: str) -> str:
        name, count = f"{kind}{self.line}", 1
        while name in self.defined:
            name = f"{kind}{self.line}_{(count := count + 1)}"
        self.defined = self.defined | {name: None}
        return name

    def define(self, stream: Stream) -> tuple[Ordering, tuple[Term, ...]]:
        """An ordering of the stream's points, and its arguments here. No two are shared, since ties may differ."""
        arguments = tuple(axis.variable for axis in self.axes)
        variables = [*arguments, *(axis.variable for axis in stream.axes)]
        formals = dict(zip(variables, indices(len(variables)), strict=True))
        lows, highs = (substitute([axis[end] for axis in stream.axes], formals) for end in (1, 2))
        condition, *key = substitute([stream.condition, *stream.order], formals)
        box = tuple(zip(lows, highs, strict=True))
        ordering = Ordering(self.new_name("order"), len(arguments), box, condition, tuple(key))
        self.definitions += (ordering,)
        self.defined = self.defined | {ordering.name: ordering}
        return ordering, arguments

    def first(self, stream: Stream) -> tuple[Term, dict[Term, Term]]:
        """Whether the stream has a point, and the first one."""
        if not stream.axes or stream.condition is FALSE:
            return stream.condition, {axis.variable: ZERO for axis in stream.axes}
        ordering, arguments = self.define(stream)
        point = ordering.item(arguments, ZERO)
        return ordering.lists(arguments, point), dict(zip((axis.variable for axis in stream.axes), point, strict=True))

    def is_natural(self, term: Term, within: Iterable[Axis] = ()) -> bool:
        """Whether the ranges of the axes, and that N and M are positive, show at once that it is not negative."""
        parts = as_sum(term)
        for variable, low, high in reversed([*self.axes, *within]):
            if times := parts.pop(variable, 0):
                parts = as_sum(from_sum(parts) + (low if times > 0 else high - 1) * times)
        sides = [parts.pop(side, 0) for side in (N, M)]
        return parts.keys() <= {ONE} and min(sides) >= 0 and sum(sides) + parts.get(ONE, 0) >= 0

    def at_most(self, small: Term, large: Term, within: Iterable[Axis] = ()) -> Term:
        if self.is_natural(large - small, within):
            return TRUE
        return FALSE if self.is_natural(small - large - 1, within) else small <= large

    def larger(self, one: Term, other: Term) -> Term:
        return ite(self.at_most(other, one), tidy(one), tidy(other))
