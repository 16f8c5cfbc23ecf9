"""Makes objects, and calls the file's functions."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from semantics.cpp.conversions import bound
from semantics.cpp.kinds import ADAPTORS, ARRAYS, BOXES, MAPS, ORDERS, SETS, TUPLES, VECTORS, unknown_type
from semantics.cpp.operands import Operand, number_of
from semantics.cpp.pointers import Pointer, signed
from semantics.cpp.recursion import RECURSION
from semantics.cpp.shapes import EMPTY_BOX, element_of, members, order_of, position_in, record, repeated
from semantics.cpp.tree import NUMBERS, THIS, Function, Type
from semantics.execution.bounds import at_most, exceeds
from semantics.execution.code import call
from semantics.execution.memory import at, has_written, put, scoped
from semantics.execution.run import Run
from semantics.execution.store import ALLOCATED, Lifetime, Place, Scope, may_overlap
from semantics.execution.values import (
    NOTHING,
    UNBOUND,
    Items,
    Layout,
    Value,
)
from semantics.library import maps
from semantics.machine.linear import tidy
from semantics.machine.terms import FALSE, ZERO, Term, lift

MOST_BYTES = 1 << 31
"""All that a judge allows. A request for more may well throw."""


class Zeroing(IntEnum):
    NONE = 0
    VALUE = 1
    """As by `T()`. It does not reach into a constructor that the file wrote, since g++ drops it there."""
    STATIC = 2


class Entry(NamedTuple):
    """A way into a function, which is lowered once for each."""

    function: Function
    arguments: int
    zeroing: Zeroing


def value_initialised(run: Run, type_: Type) -> Value:
    return blank(run, type_, Zeroing.VALUE)


def blank(run: Run, type_: Type, zeroing: Zeroing) -> Value:
    """What default-initialisation gives."""
    kind = type_.kind
    if kind in (*NUMBERS, "double"):
        return (FALSE if kind == "bool" else ZERO) if zeroing else UNBOUND
    if kind in ("pointer", "std::iterator", "std::function"):
        return None if zeroing or kind != "pointer" else UNBOUND
    if kind in BOXES:
        return EMPTY_BOX
    if type_.size > MOST_BYTES:
        run.refuse("an object of over 2 GB", "make it smaller")
    if kind in ARRAYS:
        zeroing = Zeroing.STATIC if kind == "std::bitset" else zeroing
        return repeated(run, type_, lift(type_.length), lambda: blank(run, element_of(type_), zeroing))
    if kind == "std::priority_queue":
        return Layout(("table", "order"), (Items((), position_in(type_)), value_initialised(run, order_of(type_))))
    if kind in (*VECTORS, *ADAPTORS, "std::initializer_list"):
        return Items((), position_in(type_))
    if kind in SETS:
        order = value_initialised(run, order_of(type_))
        return maps.empty(_slot_grid(run, type_), order=order, at=position_in(type_))
    if kind in (*TUPLES, *ORDERS, "closure"):
        with lending(run):
            return record(type_, [value_initialised(run, each) for each in members(type_).values()])
    if kind != "struct":
        run.refuse(*unknown_type(type_))
    for constructor in type_.constructors:
        if all(each.initial for each in constructor.parameters):
            return invoke(run, constructor, None, [], zeroing).result
    if type_.has_own_default:
        run.refuse(f"making a `{type_.spelling}` here", "call its constructor by name")
    return invoke(run, implicit_constructor(type_), None, [], zeroing).result


def count_of(run: Run, operand: Operand, container: Type) -> Term:
    size, what = tidy(signed(number_of(run, operand))), "a length is negative or vast"
    most = lift(MOST_BYTES // max(container.element.size, 1))
    run.raise_if(~at_most(run, ZERO, size) | exceeds(run, size, most, what), what, is_stray=True)
    return size


def allocated(run: Run, value: Value, type_: Type) -> Place:
    """For `new`. There is no `delete`, so the object lasts."""
    return put(run, Scope(Lifetime.REACHABLE, kind=type_), Layout((ALLOCATED,), (value,))).field(ALLOCATED)


def new_array(run: Run, count: Operand, type_: Type, zeroing: Zeroing) -> Pointer:
    items = repeated(run, type_, count_of(run, count, type_), lambda: blank(run, type_.element, zeroing))
    return Pointer(1, allocated(run, items, type_).item(ZERO))


def _slot_grid(run: Run, type_: Type) -> Value:
    """If numbers or pairs, in their own order, are its keys."""
    key = type_.element
    parts = key.arguments if key.kind == "std::pair" else (key,)
    if any(each.kind != "integer" for each in parts) or order_of(type_).kind != "std::less":
        return None
    point = tuple(position_in(type_, inward) for inward in range(len(parts)))
    # An entry that was never made then has no members, which is easier to say in an invariant.
    inner = type_.arguments[1] if type_.kind in MAPS else key
    held = value_initialised(run, inner) if inner.kind in SETS and order_of(inner).kind in ORDERS else NOTHING
    return maps.slot_grid(point, point, record(key, point) if key.kind == "std::pair" else point[0], held)


@cache
def implicit_constructor(type_: Type) -> Function:
    return Function("constructor", 0, owner=type_, members={}, is_generic=type_.is_template)


@contextmanager
def lending(run: Run, *containers: Place) -> Iterator[None]:
    """The library has control, and may call the file's code any number of times and in any order."""
    outer, run.now.lent = run.now.lent, (*(each.site for each in containers), *(run.now.lent or ()))
    try:
        yield
    finally:
        run.now.lent = outer


def invoke(
    run: Run, function: Function, this: Value, arguments: Sequence[Operand], zeroing: Zeroing = Zeroing.NONE
) -> Operand:
    """The result of a constructor is the object."""

    def enter() -> Value:
        pairs = zip(function.parameters, arguments, strict=False)
        names: dict[object, Value] = {parameter: bound(run, parameter.type, given) for parameter, given in pairs}
        entry = Entry(function, len(arguments), zeroing)
        if entry in run.now.context.calls:
            run.refuse(*RECURSION)
        if is_constructor or not function.owner:
            return call(run, entry, names)
        return at(run, this, lambda owner: call(run, entry, {THIS: owner, **names}))

    if len(arguments) > len(function.parameters):
        run.refuse(f"this call of `{function.name}`")
    known, before, readings, lent = len(run.now.accesses), run.now.store, run.now.readings, run.now.lent
    run.now.lent, is_constructor = None, function.members is not None
    try:
        result = enter() if lent is None else scoped(run, enter)  # The library's temporaries end inside it.
    finally:
        run.now.lent, run.now.readings = lent, run.now.readings if lent is None else readings
    if lent is not None and has_written(run, known, before):
        run.refuse(
            "a constructor, comparator or predicate that changes something else, if the library calls it,",
            "make that change outside it",
        )
    if is_constructor and any(may_overlap(each.site, site) for site in lent or () for each in run.now.accesses[known:]):
        run.refuse(
            "a constructor that reads the container that it makes an item for", "make the item first, and then add it"
        )
    type_ = function.owner if is_constructor and function.owner else function.result
    return Operand(result, type_.referent, type_.kind == "reference")
