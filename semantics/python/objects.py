"""The values that are particular to Python."""

from __future__ import annotations

import ast
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import ClassVar

from semantics.execution.memory import put, read
from semantics.execution.run import Run
from semantics.execution.store import Lifetime, Place, Scope
from semantics.execution.values import UNBOUND, Atom, Composite, Record, Tagged, Value
from semantics.execution.widening import Sentinel
from semantics.machine.terms import Term
from semantics.python.stages import Stage

Keywords = Mapping[str, Value]
Origin = tuple[str, int, ast.AST | None]
"""What tells the iterators of one expression from most others."""


class Kind(Enum):
    """Of an object of Python's own. That of any other is its `Class`."""

    LIST = auto()
    DEQUE = auto()
    BYTES = auto()
    SET = auto()
    DICT = auto()
    ITERATOR = auto()
    VIEW = auto()
    """A view of a dict is followed as an iterator is, and so can be gone through only once."""


LIST, DEQUE, BYTES, SET, DICT, ITERATOR, VIEW = Kind
SEQUENCES = LIST, DEQUE, BYTES


@dataclass(frozen=True)
class Function(Composite):
    """Or a lambda, or the clauses of a comprehension."""

    FIXED, END, PART_NAMES = 1, 3, ("", "defaults")
    node: ast.AST
    outer: Record
    """The place of each variable that it takes from around it."""
    defaults: tuple[Value, ...] = ()
    stage: Stage | None = None
    """For the body of a generator. Its arguments are then among its outer names, until it has started."""


@dataclass(frozen=True)
class Coroutine(Composite):
    PART_NAMES = ("",)
    resume: Function


@dataclass(frozen=True)
class Method(Composite):
    function: Value
    receiver: Value


@dataclass(frozen=True, eq=False)
class Class(Atom):
    attributes: Place
    blank: Record
    """A new object, with room for every attribute that the file ever sets."""
    fields: tuple[tuple[str, Value], ...] | None = None
    """For a dataclass or a named tuple: each with its default, or unbound."""
    is_tuple: bool = False

    @cached_property
    def tuples(self) -> type[Named]:
        return type("Named", (Named,), {"owner": self})


class Named(Tagged):
    """A named tuple."""

    owner: ClassVar[Class]

    def __eq__(self, other: object) -> bool:
        """As values of the translation, which must tell it from a plain tuple."""
        return type(other) is type(self) and super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__


@dataclass(frozen=True)
class Member(Sentinel):
    """Of an `Enum`. That of an `IntEnum` is just its number."""

    name: str = ""
    owner: tuple[int, int] = 0, 0
    """Where its class is in the file."""
    value: Value = field(default=None, repr=False)
    """A key is made from the text of the other two."""


@dataclass(frozen=True, eq=False)
class Enumeration(Atom):
    members: Mapping[str, Value]


@dataclass(frozen=True)
class Decorated(Composite):
    FIXED = 1
    decorator: str
    function: Value


@dataclass(frozen=True)
class Library(Atom):
    """Something of Python's own, by its full name."""

    name: str


@dataclass(frozen=True)
class BuiltIn(Atom):
    """Such a function or method that may be called."""

    name: str
    model: Callable[[Run, str, list[Value], Keywords], Value]


@dataclass(frozen=True, eq=False)
class Alias(Atom):
    """A type, which only an annotation may use."""

    meaning: object


@dataclass(frozen=True)
class Text(Atom):
    """Some string, which can only be printed."""


@dataclass(frozen=True)
class Range(Composite):
    FIXED = 1
    step: int
    start: Term
    stop: Term


@dataclass(frozen=True)
class Slice(Composite):
    start: Value
    stop: Value
    step: Value


@dataclass(frozen=True)
class Lazy(Composite):
    """What an iterator that is not kept holds, until it is first used."""

    FIXED, END, PART_NAMES = 1, 4, ("sources", "extra", "witnesses")
    kind: str
    sources: tuple[Value, ...]
    extra: Value
    witnesses: tuple[Value, ...]
    """For each source, those of the container that it is."""
    line: int = 0

    @property
    def origin(self) -> Origin:
        return self.kind, self.line, self.extra.node if isinstance(self.extra, Function) else None


@dataclass(frozen=True)
class Spent(Sentinel):
    """What it holds after that."""

    name = "spent"
    origin: Origin


def kind_of(value: Value) -> Hashable:
    return value.scope.kind if isinstance(value, Place) else None


def allocate(run: Run, kind: Hashable, value: Value) -> Place:
    return put(run, Scope(Lifetime.REACHABLE, kind=kind), value)


def load(run: Run, place: Value, name: str, if_unbound: Callable[[], Value]) -> Value:
    return run.each(read(run, place), lambda value: if_unbound() if value is UNBOUND else value, name)
