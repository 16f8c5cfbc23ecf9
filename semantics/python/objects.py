"""The values that are particular to Python, and what its operators and built-ins need of the interpreter."""

from __future__ import annotations

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace

from semantics.execution.heap import Heap
from semantics.execution.loops import Body, Locals
from semantics.execution.values import Atom, Composite, Reference, Value
from semantics.machine.terms import Term

DICT, ITERATOR, VIEW = "dict", "iterator", "view"
"""A view of a dict is followed as an iterator is, and so can be gone through only once."""

Keywords = Mapping[str, Value]


@dataclass(frozen=True)
class Code:
    """A function, lambda or comprehension, and those around it, the innermost first."""

    nodes: tuple[ast.AST, ...]
    owner: str = ""
    """The class that it is written in."""


@dataclass(frozen=True)
class Function(Composite):
    FIXED, PART_NAMES = 1, ("", "defaults")
    code: Code
    frames: tuple[Reference, ...]
    """One for each node around it."""
    defaults: tuple[Value, ...] = ()


@dataclass(frozen=True)
class Method(Composite):
    function: Value
    receiver: Value


@dataclass(frozen=True, eq=False)
class Class(Atom):
    attributes: Reference
    fields: tuple[tuple[str, Value], ...] | None = None
    """For a dataclass: each with its default, or unbound."""


@dataclass(frozen=True)
class Decorated(Composite):
    FIXED = 1
    decorator: str
    function: Value


@dataclass(frozen=True)
class Library(Atom):
    """Something of Python's own, by its full name."""

    name: str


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
class Entries(Composite):
    """What a dict holds. Its keys are constants."""

    FIXED, PART_NAMES = 1, ("",)
    keys: tuple[Value, ...]
    values: tuple[Value, ...]


@dataclass(frozen=True)
class Lazy(Composite):
    """What an iterator holds until it is first used. After that the translation knows nothing of it."""

    FIXED = 2
    kind: str
    versions: Hashable
    """Of the containers that it reads, when it was made."""
    sources: tuple[Value, ...]
    extra: Value = None


def kind_of(value: Value) -> Hashable:
    return value.scope.kind if isinstance(value, Reference) else None


class Runtime(Heap, ABC):
    @abstractmethod
    def call(self, callee: Value, arguments: list[Value], keywords: Keywords | None = None) -> Value: ...

    @abstractmethod
    def generate(self, clauses: Function, source: Value, body: Body, names: Locals) -> None:
        """Run a comprehension over its outermost iterable, and give the body each element."""

    def with_frames(self, function: Function, action: Callable[[Function], Value], known: int = 0) -> Value:
        """Closures of the same code merge into one whose frames are choices."""
        if known == len(function.frames):
            return action(function)

        def choose(frame: Value) -> Value:
            if not isinstance(frame, Reference):
                self.fail("it calls a function that was made on a branch that failed", is_stray=True)
            frames = (*function.frames[:known], frame, *function.frames[known + 1 :])
            return self.with_frames(replace(function, frames=frames), action, known + 1)

        return self.each(function.frames[known], choose)

    def term(self, value: Value) -> Term:
        assert isinstance(value, Term)
        return value
