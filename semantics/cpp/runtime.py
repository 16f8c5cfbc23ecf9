"""What the models of objects and of the library need from the interpreter."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from semantics.cpp.memory import Location, Memory
from semantics.cpp.tree import NUMBERS, Function, Node, Type
from semantics.execution.heap import Site
from semantics.execution.values import Atom, Store, Value
from semantics.machine.terms import Term, as_boolean, as_integer


class Zeroing(IntEnum):
    NONE = 0
    VALUE = 1
    """As by `T()`. It does not reach into a constructor that the file wrote, since g++ drops it there."""
    STATIC = 2


class Operand(NamedTuple):
    """An expression's result: a place, or a value."""

    result: Value
    type: Type
    is_place: bool = False
    spot: int | None = None


@dataclass(frozen=True)
class Code(Atom):
    """What a pointer to a function holds."""

    function: Function


class Runtime(Memory, ABC):
    library_works_on: tuple[Site, ...] | None = None
    """Set while the library has control, which may call the file's code any number of times and in any order."""

    @contextmanager
    def within_library(self, *containers: Site) -> Iterator[None]:
        outer, self.library_works_on = self.library_works_on, containers + (self.library_works_on or ())
        try:
            yield
        finally:
            self.library_works_on = outer

    @abstractmethod
    def operand(self, node: Node) -> Operand: ...

    @abstractmethod
    def initial_value(self, type_: Type, node: Node, zeroing: Zeroing = Zeroing.NONE) -> Value:
        """For a reference, its place."""

    @abstractmethod
    def invoke(
        self, function: Function, this: Value, arguments: Sequence[Operand], zeroing: Zeroing = Zeroing.NONE
    ) -> Operand:
        """The result of a constructor is the object."""

    def value(self, operand: Operand) -> Value:
        """An object may be copied with parts that are not set."""
        value = self.read(operand.result) if operand.is_place else operand.result
        if operand.type.kind in NUMBERS:
            term = (as_boolean if operand.type.kind == "bool" else as_integer)(self.term(value))
            self.note_reading(operand.spot, term)
            return term
        return self.each(value, self.require_set) if operand.type.kind == "pointer" else value

    def place(self, operand: Operand) -> Value:
        return operand.result if operand.is_place else self.new("temporary", operand.result)

    def number(self, operand: Operand) -> Term:
        return as_integer(self.term(self.value(operand)))

    def truth(self, operand: Operand) -> Term:
        return as_boolean(self.term(self.value(operand)))

    def term(self, value: Value) -> Term:
        term = self.each(value, self.require_set)
        if not isinstance(term, Term):
            self.refuse("using this as a number")
        return term

    def within(self, operand: Operand, action: Callable[[Location], Value]) -> Value:
        return self.at(self.place(operand), action)

    def has_written(self, since: int, older_than: Store) -> bool:
        """To a variable that was in this store."""
        return any(each.is_write and each.site[0] in older_than for each in self.accesses[since:])
