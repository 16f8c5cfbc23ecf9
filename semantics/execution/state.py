"""All that is known at one moment of a translation, as one value."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from semantics.execution.notes import Conversion, Rounds, Test
from semantics.execution.passages import Reading
from semantics.execution.store import Place, Scope, Site, Store
from semantics.execution.values import Value
from semantics.machine.linear import as_sum, divided, from_sum
from semantics.machine.machine import Definition, Ordering
from semantics.machine.terms import TRUE, Term, all_of, any_of, substitute, walk

Path = tuple[Term, ...]
"""The conditions under which control gets somewhere, the outermost first."""


class Exit(NamedTuple):
    """Where `return`, `break`, `continue` or `goto` leads."""

    depth: int
    """The length of the path before its block."""
    before: Store


class Arrival(NamedTuple):
    exit: Exit
    line: int
    path: Path
    value: Value
    store: Store
    whole_store: Store
    """With the variables that end there."""


class Failure(NamedTuple):
    line: int
    what: str
    is_stray: bool
    path: Path
    is_undefined: bool = False
    """Whether it strays because the language gives the code no meaning."""


class Access(NamedTuple):
    site: Site
    is_write: bool


class Axis(NamedTuple):
    variable: Term
    low: Term
    high: Term
    """One more than its greatest value."""


class Note(NamedTuple):
    line: int
    path: Path
    axes: tuple[Axis, ...]
    what: Test | Conversion | Rounds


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


class Addition(NamedTuple):
    """Of a stream to a container."""

    container: Place
    is_ordered: bool
    stream: Stream
    add: Callable[[Stream], object]


@dataclass(frozen=True)
class Trial:
    """One run of a loop's body that is to stand for all its rounds. Its sets only grow, which errs on the safe side."""

    before: Store
    depth: int
    """The length of the path before it."""
    collects: bool
    """Whether to put off adding to containers that were there before."""
    seen: set[Site] = field(default_factory=set)
    moved: set[Scope] = field(default_factory=set)


class Context(NamedTuple):
    """What the code in hand can refer to."""

    names: Mapping[object, Any] = {}
    exits: Mapping[object, Exit] = {}
    """By their labels."""
    calls: tuple[object, ...] = ()


@dataclass(slots=True)
class State:
    """No field is changed in place, so a shallow copy is a moment to go back to."""

    store: Store
    path: Path = ()
    failures: tuple[Failure, ...] = ()
    arrivals: tuple[Arrival, ...] = ()
    """At the exits that are still open."""
    endings: Sequence[Arrival] = ()
    """At the exit that was closed last."""
    context: Context = field(default_factory=Context)
    lineno: int = 1
    definitions: tuple[Definition, ...] = ()
    names: frozenset[str] = frozenset()
    """Of all definitions so far, with those of `init`."""
    orderings: Mapping[str, Ordering] = field(default_factory=dict)
    """By the name of each of their tables."""
    axes: tuple[Axis, ...] = ()
    """Those of the trials under way. Every term in hand is meant for each of their points."""
    trials: tuple[Trial, ...] = ()
    before_loop: Store = field(default_factory=dict)
    """The store as it was before the innermost `Loop` under way."""
    added: tuple[tuple[Path, Addition], ...] = ()
    """What the innermost trial has put off."""
    accesses: tuple[Access, ...] = ()
    """On any branch so far."""
    lent: tuple[Site, ...] | None = None
    """The containers that a library works on, while it may call the file's code in any order and at any time."""
    readings: tuple[Reading, ...] = ()
    notes: tuple[Note, ...] = ()

    def has_failed(self, is_stray: bool) -> Term:
        return any_of(all_of(each.path) for each in self.failures if each.is_stray == is_stray)

    @property
    def is_here(self) -> Term:
        return all_of([*self.path, ~self.has_failed(False), ~self.has_failed(True)])
