"""The result of an expression, with its type."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from semantics.cpp.kinds import ARRAYS
from semantics.cpp.tree import NUMBERS, Function, Type
from semantics.execution.loops import Walk, traverse
from semantics.execution.memory import new, read, write
from semantics.execution.run import Run
from semantics.execution.store import Place
from semantics.execution.values import UNBOUND, UNKNOWN, Atom, Listed, Mask, Value, item_at, length, split
from semantics.machine.terms import TRUE, ZERO, Term, as_boolean, as_integer, lift

LITERAL = "a literal"
"""The name of the variable that holds one's characters."""


class Operand(NamedTuple):
    result: Value
    type: Type
    is_place: bool = False


@dataclass(frozen=True)
class Callee(Atom):
    """What a pointer to a function holds."""

    function: Function


def value_of(run: Run, operand: Operand) -> Value:
    """An object may be copied with parts that are not set."""
    result, kind = operand.result, operand.type.kind
    value = read(run, result) if operand.is_place else result
    if kind in (*NUMBERS, "double", "pointer") and not isinstance(value, Term):
        value = run.each(value, run.require_set, result.scope.name if isinstance(result, Place) else None)
    if isinstance(value, Mask) and kind == "integer":
        return value
    return (as_boolean if kind == "bool" else as_integer)(run.term(value)) if kind in (*NUMBERS, "double") else value


def require_items_set(run: Run, items: Value, element: Type) -> None:
    """For items that are copied one by one. That reads each number, though not the fields of a struct."""

    def each_item(plain: Value) -> None:
        if isinstance(held := run.require_set(plain), Listed):
            traverse(run, Walk(ZERO, length(held), partial(item_at, held)), partial(require_copyable, run, element))

    if _may_be_unset(items):
        run.each(items, each_item)


def require_copyable(run: Run, type_: Type, value: Value) -> None:
    if type_.kind in ARRAYS[:2]:
        require_items_set(run, value, type_.element)
    elif type_.kind in (*NUMBERS, "double", "pointer") and _may_be_unset(value):
        run.each(value, run.require_set)


def _may_be_unset(value: Value) -> bool:
    return value is UNBOUND or value is UNKNOWN or any(map(_may_be_unset, split(value)[1]))


def number_of(run: Run, operand: Operand) -> Term:
    return as_integer(run.term(value_of(run, operand)))


def place_of(run: Run, operand: Operand) -> Value:
    return operand.result if operand.is_place else new(run, "temporary", operand.result)


def replace_object(run: Run, place: Value, value: Value) -> None:
    """All that pointed into its containers then dangles."""
    is_literal = run.each(place, lambda each: lift(isinstance(each, Place) and each.scope.name == LITERAL))
    run.undefined_if(run.term(is_literal), "it writes to a string literal")
    write(run, place, value, moves=TRUE)
